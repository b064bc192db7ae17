// The ways in which a page takes files that the browser's protocol does not reach: the file pickers, which are
// answered through a file input or a download, and the reading of what is dropped.

import { fileHandle, folderHandle } from "./handles";
import { actedWithin } from "./timers";
import { apply, wrap, wrapGetter } from "./wrap";

/** How long the browser lets a page open a picker after a click. */
const ACTIVATION_MS = 5000;

interface PickerOptions {
  multiple?: boolean;
  suggestedName?: string;
  types?: { accept?: Record<string, string | string[]> }[];
}

let dropsRead = 0;

/** How often the page has looked at the files of a drop. */
export const droppedFilesRead = (): number => dropsRead;

function choose(kind: { multiple?: boolean; webkitdirectory?: boolean }): Promise<File[]> {
  return new Promise((resolve, reject) => {
    const input = Object.assign(document.createElement("input"), { type: "file" }, kind);
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => reject(new DOMException("The user aborted a request.", "AbortError"));
    input.click();
  });
}

const PICKERS = {
  showOpenFilePicker: async ({ multiple = false }: PickerOptions) => (await choose({ multiple })).map(fileHandle),
  showDirectoryPicker: async () => folderHandle(await choose({ webkitdirectory: true })),
  async showSaveFilePicker({ suggestedName, types }: PickerOptions) {
    const [extension = ""] = Object.values(types?.[0]?.accept ?? {}).flat();
    const name = suggestedName || "download";
    return fileHandle(new File([], name.includes(".") ? name : name + extension));
  },
};

/** A person's own click gets the real picker, and so does a call that the browser would refuse. */
function isOurs(): boolean {
  const foreign =
    location.ancestorOrigins.length > 0 && location.ancestorOrigins[location.ancestorOrigins.length - 1] !== origin;
  return actedWithin(ACTIVATION_MS) && navigator.userActivation.isActive && !foreign;
}

export function offerFiles(): void {
  for (const [name, pick] of Object.entries(PICKERS)) {
    if (name in window)
      wrap(window, name, (native, self, args) => (isOurs() ? pick(args[0] ?? {}) : apply(native, self, args)));
  }
  for (const name of ["files", "items"]) {
    wrapGetter(DataTransfer.prototype, name, (native, self) => {
      if (window.event?.type === "drop") dropsRead++;
      return apply(native, self, []);
    });
  }
}
