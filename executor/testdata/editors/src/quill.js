import Quill from "quill";
import "quill/dist/quill.snow.css";

host.innerHTML = oldHTML;
const editor = new Quill(host, { theme: "snow" });
window.model = () => editor.getText().slice(0, -1);
