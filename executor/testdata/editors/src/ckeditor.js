import { ClassicEditor, Essentials, Paragraph } from "ckeditor5";
import "ckeditor5/ckeditor5.css";

host.innerHTML = oldHTML;
ClassicEditor.create({ attachTo: host, licenseKey: "GPL", plugins: [Essentials, Paragraph] }).then((editor) => {
  window.model = () => linesOf(editor.getData());
});
