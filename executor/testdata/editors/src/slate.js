import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { createEditor, Node } from "slate";
import { Editable, Slate, withReact } from "slate-react";

const editor = withReact(createEditor());
const initialValue = oldLines.map((text) => ({ children: [{ text }] }));
createRoot(host).render(createElement(Slate, { editor, initialValue }, createElement(Editable, { placeholder: "Write" })));
window.model = () => editor.children.map(Node.string).join("\n");
