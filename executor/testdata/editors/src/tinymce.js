host.innerHTML = oldHTML;
const script = Object.assign(document.createElement("script"), { src: "/node_modules/tinymce/tinymce.min.js" });
script.onload = async () => {
  const [editor] = await tinymce.init({ target: host, license_key: "gpl", promotion: false });
  window.model = () => linesOf(editor.getContent());
};
document.head.append(script);
