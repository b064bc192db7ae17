import ace from "ace-builds";

const editor = ace.edit(host, { value: oldLines.join("\n") });
window.model = () => editor.getValue();
