import type { Awaitable, SessionStore } from '@journal/core/store'

const METHODS = ['append', 'head', 'read', 'stage', 'swap', 'discard', 'list'] as const

export type Method = (typeof METHODS)[number]

export interface StoreCall {
  readonly method: Method
  readonly request: unknown
  /** Makes the call on the inner store. */
  readonly send: () => Promise<unknown>
}

/** A store whose seven required methods all go through `handle`. */
export function intercept(store: SessionStore, handle: (call: StoreCall) => Awaitable<unknown>): SessionStore {
  const methods = METHODS.map((method) => [
    method,
    (request: never, timeoutMs: number) =>
      handle({ method, request, send: async () => store[method](request, timeoutMs) }),
  ])
  return {
    ...Object.fromEntries(methods),
    watch: store.watch?.bind(store),
    open: store.open?.bind(store),
    close: store.close?.bind(store),
  }
}
