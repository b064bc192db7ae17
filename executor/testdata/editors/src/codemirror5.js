import CodeMirror from "codemirror5";
import "codemirror5/addon/edit/closebrackets";
import "codemirror5/lib/codemirror.css";
import "codemirror5/mode/javascript/javascript";

const editor = CodeMirror(host, { value: oldLines.join("\n"), lineNumbers: true, autoCloseBrackets: true });
window.model = () => editor.getValue();
