/** Parquet is written afresh, under the source's own schema and metadata. */
import { type FileMetaData, parquetSchema, type SchemaElement, type SchemaTree } from "hyparquet";
import { type ParquetWriteOptions, parquetWriteBuffer } from "hyparquet-writer";
import { quoted } from "../errors.js";
import { type Fields, isFields, type Path, setAt } from "../values.js";
import { type Edits, newColumns } from "./container.js";
import { asCellText } from "./table.js";

class Misfit extends Error {}

export function editedParquet(records: Fields[], metadata: FileMetaData, edits: Edits): Uint8Array {
  const schema = withNewColumns(metadata, edits);
  const tree = parquetSchema({ schema });
  const kept = records.flatMap<Fields>((fields, index) => {
    const edit = edits.rows.get(index + 1);
    if (edit === "drop") return [];
    if (edit === undefined) return fields;
    const changed = structuredClone(fields);
    for (const { path, value } of edit) {
      try {
        setAt(changed, path, typed(value, nodeAt(tree, path)));
      } catch (error) {
        if (!(error instanceof Misfit)) throw error;
        edits.refuse(index + 1, `the type of the column ${quoted(String(path[0]))} cannot hold the new value`);
        return fields;
      }
    }
    return changed;
  });
  const columnData = tree.children.map(({ element: { name } }) => ({
    name,
    data: kept.map((fields) => fields[name] ?? null),
  }));
  // Arrow's copy of the schema would hide a new column.
  const isStale = (key: string): boolean => key === "ARROW:schema" && schema.length > metadata.schema.length;
  const kvMetadata = metadata.key_value_metadata?.filter(({ key }) => !isStale(key));
  // The writer has its own, older copy of the reader's types.
  return new Uint8Array(parquetWriteBuffer({ columnData, schema, kvMetadata } as Omit<ParquetWriteOptions, "writer">));
}

function withNewColumns(metadata: FileMetaData, edits: Edits): SchemaElement[] {
  const { element: root, children } = parquetSchema(metadata);
  const changes = [...edits.rows.values()].flatMap((edit) => (edit === "drop" ? [] : edit));
  const added = newColumns(
    edits,
    children.map(({ element }) => element.name),
  ).map((name): SchemaElement => {
    const isFlag = changes.every(({ path, value }) => path[0] !== name || typeof value === "boolean");
    return {
      name,
      repetition_type: "OPTIONAL",
      ...(isFlag ? { type: "BOOLEAN" } : { type: "BYTE_ARRAY", converted_type: "UTF8" }),
    };
  });
  return [{ ...root, num_children: children.length + added.length }, ...metadata.schema.slice(1), ...added];
}

function childOf(node: SchemaTree | undefined, key: string | number): SchemaTree | undefined {
  if (typeof key === "number") return node?.children[0]?.children[0];
  return node?.children.find(({ element }) => element.name === key);
}

function nodeAt(tree: SchemaTree, path: Path): SchemaTree | undefined {
  return path.reduce<SchemaTree | undefined>(childOf, tree);
}

function typed(value: unknown, node: SchemaTree | undefined): unknown {
  const { type, repetition_type: repetition, logical_type: logical } = node?.element ?? {};
  if (node === undefined || (value === null ? repetition === "REQUIRED" : logical?.type === "NULL")) throw new Misfit();
  if (value === null) return null;
  if (type === "BYTE_ARRAY") return asCellText(value);
  if (type === undefined && Array.isArray(value)) return value.map((each) => typed(each, childOf(node, 0)));
  if (type === undefined && isFields(value)) {
    const names = node.children.map(({ element }) => element.name);
    return Object.fromEntries(names.map((name) => [name, typed(value[name] ?? null, childOf(node, name))]));
  }
  if (type === "BOOLEAN" && typeof value === "boolean") return value;
  if (typeof value !== "number") throw new Misfit();
  if (type === "DOUBLE" || type === "FLOAT" || logical?.type === "DECIMAL") return value;
  const bits = logical?.type === "INTEGER" ? logical.bitWidth : type === "INT32" ? 32 : 64;
  const least = logical?.type === "INTEGER" && !logical.isSigned ? 0 : -(2 ** (bits - 1));
  if (!type?.startsWith("INT") || !Number.isInteger(value) || value < least || value >= least + 2 ** bits)
    throw new Misfit();
  return type === "INT32" ? value : BigInt(value);
}
