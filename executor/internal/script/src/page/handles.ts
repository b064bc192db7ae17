// Stand-ins for the handles that the file pickers give. What is written to one becomes a download.

type Chunk = Exclude<FileSystemWriteChunkType, WriteParams>;

function download(file: File): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
}

/** A stream that keeps what is written, and hands it over when it is closed. */
function writable(initial: Blob, closed: (content: Blob) => void): FileSystemWritableFileStream {
  let content = initial;
  let position = 0;
  const resized = (size: number) =>
    new Blob([content.slice(0, size), new Uint8Array(Math.max(0, size - content.size))]);
  const write = (chunk: FileSystemWriteChunkType) => {
    const isData = typeof chunk !== "object" || chunk instanceof Blob || !("type" in chunk);
    const command: WriteParams = isData ? { type: "write", data: chunk as Chunk } : chunk;
    if (command.type === "truncate") {
      content = resized(command.size ?? 0);
      position = Math.min(position, content.size);
      return;
    }
    position = command.position ?? position;
    if (command.type === "seek") return;
    const data = new Blob([command.data ?? ""]);
    content = new Blob(
      position === content.size ? [content, data] : [resized(position), data, content.slice(position + data.size)],
    );
    position += data.size;
  };
  const stream = new WritableStream<FileSystemWriteChunkType>({ write, close: () => closed(content) });
  const send = async (chunk: FileSystemWriteChunkType) => {
    const writer = stream.getWriter();
    const written = writer.write(chunk);
    writer.releaseLock();
    await written;
  };
  return Object.assign(Object.setPrototypeOf(stream, FileSystemWritableFileStream.prototype), {
    write: send,
    seek: (to: number) => send({ type: "seek", position: to }),
    truncate: (size: number) => send({ type: "truncate", size }),
  });
}

/** Its members are inherited, so that a page which stores the handle meets no function that cannot be cloned. */
function handle<Handle extends FileSystemHandle>(prototype: Handle, members: object): Handle {
  const granted = async () => "granted";
  const all = {
    queryPermission: granted,
    requestPermission: granted,
    isSameEntry: async (other: unknown) => other === made,
    ...members,
  };
  const made = Object.create(Object.create(prototype, Object.getOwnPropertyDescriptors(all)));
  return made;
}

export function fileHandle(given: File): FileSystemFileHandle {
  let file = given;
  return handle(FileSystemFileHandle.prototype, {
    kind: "file",
    name: file.name,
    getFile: async () => file,
    createWritable: async (options?: FileSystemCreateWritableOptions) =>
      writable(options?.keepExistingData ? file : new Blob(), (content) => {
        file = new File([content], file.name, { type: file.type });
        download(file);
      }),
  });
}

/** The folder, at a depth of their paths, that some files of a folder input lie in. It is only for reading. */
export function folderHandle(files: File[], depth = 0): FileSystemDirectoryHandle {
  const partOf = (file: File | undefined, at: number) => file?.webkitRelativePath.split("/")[at] ?? "";
  const entries = new Map<string, FileSystemHandle>();
  for (const [name, inside] of Map.groupBy(files, (file) => partOf(file, depth + 1)))
    entries.set(name, partOf(inside[0], depth + 2) ? folderHandle(inside, depth + 1) : fileHandle(inside[0] as File));
  const entry = (kind: FileSystemHandleKind) => async (name: string) => {
    if (entries.get(name)?.kind !== kind) throw new DOMException("There is no such entry.", "NotFoundError");
    return entries.get(name);
  };
  const listing = (items: () => Iterable<unknown>) =>
    async function* () {
      yield* items();
    };
  return handle(FileSystemDirectoryHandle.prototype, {
    kind: "directory",
    name: partOf(files[0], depth),
    getFileHandle: entry("file"),
    getDirectoryHandle: entry("directory"),
    keys: listing(() => entries.keys()),
    values: listing(() => entries.values()),
    entries: listing(() => entries),
    [Symbol.asyncIterator]: listing(() => entries),
  });
}
