/**
 * A side exports `serve(place)`, which gives `{ url, create(thread), append(thread, events) }`; `catchUp(url, thread,
 * each)`, which uses its own client; and `streamUrl(url, thread)`.
 */
export const SIDES = {
  journal: () => import('./journal.mjs'),
  'durable-streams': () => import('../peers/durable-streams-server.mjs'),
}
