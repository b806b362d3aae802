import { type ReactNode, useState } from "react";

interface DropZoneProps {
  title: string;
  hint: string;
  onFiles: (files: File[]) => void;
}

/** The file input covers the zone, and takes a drop by itself. */
export function DropZone({ title, hint, onFiles }: DropZoneProps): ReactNode {
  const [isOver, setOver] = useState(false);
  return (
    <label className="drop-zone" data-over={isOver}>
      <input
        type="file"
        multiple
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={() => setOver(false)}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          // The same file can then be chosen again, once it has been mended.
          target.value = "";
        }}
      />
      <strong>{title}</strong>
      <span className="muted small">{hint}</span>
    </label>
  );
}
