const script = Object.assign(document.createElement("script"), { src: "/node_modules/monaco-editor/min/vs/loader.js" });
script.onload = () => {
  window.require.config({ paths: { vs: "/node_modules/monaco-editor/min/vs" } });
  window.require(["vs/editor/editor.main"], () => {
    const editor = monaco.editor.create(host, { value: oldLines.join("\n"), language: "go" });
    window.model = () => editor.getValue();
  });
};
document.head.append(script);
