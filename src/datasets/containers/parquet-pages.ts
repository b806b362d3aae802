import type { ColumnMetaData, FileMetaData } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";

const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;

/** hyparquet can loop for ever on a page whose header has lost one of its sizes. */
export function checkPageHeaders(buffer: ArrayBuffer, metadata: FileMetaData): void {
  for (const { columns } of metadata.row_groups) {
    for (const { meta_data: column } of columns) if (column) checkColumn(buffer, column);
  }
}

function checkColumn(buffer: ArrayBuffer, column: ColumnMetaData): void {
  const start = Number(column.dictionary_page_offset || column.data_page_offset);
  const reader = { view: new DataView(buffer, start, Number(column.total_compressed_size)), offset: 0 };
  let values = 0;
  while (values < column.num_values && reader.offset < reader.view.byteLength - 1) {
    const header = parquetHeader(reader);
    const levels = header.data_page_header_v2;
    const sizes = [header.compressed_page_size, header.uncompressed_page_size];
    if (levels) sizes.push(levels.definition_levels_byte_length, levels.repetition_levels_byte_length);
    if (!sizes.every(isCount)) throw new Error(`a page of the column ${column.path_in_schema[0]} is damaged`);
    reader.offset += header.compressed_page_size;
    values += (levels ?? header.data_page_header)?.num_values ?? 0;
  }
}
