import { basicSetup, EditorView } from "codemirror";

const editor = new EditorView({ parent: host, doc: oldLines.join("\n"), extensions: [basicSetup] });
window.model = () => editor.state.doc.toString();
