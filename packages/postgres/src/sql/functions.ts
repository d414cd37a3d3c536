// Plans are made once a connection, maybe while the tables are still tiny, and must stay right as they grow.
const INDEX_PLANS = `
  set plan_cache_mode = force_generic_plan set jit = off
  set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off`

const VOLATILE = `language plpgsql volatile set lock_timeout = '100ms'`

/** Every query of such a function sees the snapshot of its call. */
export const READING = `language plpgsql stable ${INDEX_PLANS}`

/** Each query of such a function takes a new snapshot. No call waits long for a lock: the store asks again. */
export const WRITING = `${VOLATILE} ${INDEX_PLANS}`

/** The same for a function that finds every row by a whole unique key. Each setting costs time on every call. */
export const WRITING_BY_KEY = `${VOLATILE} set enable_seqscan = off`

/** Dollar-quotes code with a tag that it does not hold, since a schema's name may hold any. */
export function quoteCode(code: string): string {
  let tag = '$body$'
  for (let n = 1; code.includes(tag); n++) tag = `$body${n}$`
  return `${tag}${code}\n${tag}`
}
