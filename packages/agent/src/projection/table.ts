/**
 * An insertion-ordered map whose `set` returns the map to go on with. A persistent map makes the fold pure; a plain
 * `Map` fits too, and is faster where nobody else can see the states in between.
 */
export interface Table<Value> {
  get(key: string): Value | undefined
  set(key: string, value: Value): Table<Value>
  delete(key: string): Table<Value> | boolean
  values(): Iterable<Value>
}

export function without<Value>(table: Table<Value>, key: string): Table<Value> {
  const rest = table.delete(key)
  return typeof rest === 'boolean' ? table : rest
}

/** A list that grows without being copied, newest first. */
export type Chain<Value> = { readonly value: Value; readonly earlier: Chain<Value> } | undefined
