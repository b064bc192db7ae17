// The methods that give files to a page.

import * as files from "../act/files";
import { identify } from "../dom/identity";

import { guarded, nodeOf, type Target } from "./target";

export const uploading = {
  adoptChooser(_: unknown, [input]: Node[]) {
    files.takeInput(input as Element);
  },
  /** Takes an input in hand, or with no id the one that has asked for files, and says what it takes. */
  fileInput({ id }: Target) {
    if (id) files.takeInput(guarded(id));
    return files.whatInputTakes();
  },
  awaitingFiles: files.awaitingFiles,
  filesArrived: files.filesArrived,
  pressable: ({ id }: Target) => files.pressable(nodeOf(id)),
  bringFiles: ({ id }: Target) => files.bringFiles(nodeOf(id)),
  /** The id of the area to drop on, whose words may have changed; 0 if the page has not asked for the drop. */
  dropArea() {
    const area = files.dropArea();
    return area ? identify(area).id : 0;
  },
  filesTaken: files.filesTaken,
};
