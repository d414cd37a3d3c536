/** The same calls serve Emmett's SQLite and Postgres stores. */
export function emmettThread(store, name) {
  return {
    append: (events) =>
      store.appendToStream(
        name,
        events.map((data) => ({ type: data.type, data })),
      ),
    async read(each, after) {
      const { events } = await store.readStream(name, after === undefined ? undefined : { from: after + 1n })
      each(events.map(({ data }) => data))
    },
    head: async () => (await store.readStream(name)).currentStreamVersion,
  }
}
