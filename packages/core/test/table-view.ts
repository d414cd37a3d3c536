export const put = (key, value) => ({ type: 'PUT', key, value })
export const puts = (count, from = 0) =>
  Array.from({ length: count }, (_, index) => put(`k${from + index}`, from + index))

/** A map that is changed in place, and counts the events that it folds. */
export function table(more = {}) {
  const definition = {
    name: 'table',
    version: 1,
    initial: () => ({ count: 0, rows: new Map() }),
    reduce: (state, { type, key, value }) => {
      definition.reduce.calls++
      if (!state.rows.has(key)) state.lacks?.(key)
      if (type === 'REMOVE') state.rows.delete(key)
      else if (state.rows.has(key)) state.rows.get(key).value = value
      else state.rows.set(key, { value })
      state.count++
      return state
    },
    save: ({ count, rows }) => ({ head: count, rows }),
    load: ({ head, rows, lacks }) => ({ count: head, rows: new Map(rows), ...(lacks && { lacks }) }),
    indexed: () => true,
    ...more,
  }
  definition.reduce.calls = 0
  return definition
}
