import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";

const editor = createEditor();
host.contentEditable = true;
editor.setRootElement(host);
registerRichText(editor);
editor.update(() => $getRoot().append(...oldLines.map((line) => $createParagraphNode().append($createTextNode(line)))));
window.model = () => editor.read(() => $getRoot().getChildren().map((block) => block.getTextContent()).join("\n"));
