import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";

const editor = new Editor({ element: host, extensions: [StarterKit], content: oldHTML });
window.model = () => editor.getText({ blockSeparator: "\n" });
