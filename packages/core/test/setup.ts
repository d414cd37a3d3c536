import { Journal, memoryStore } from '@journal/memory'
import { onTestFinished } from 'vitest'

export const KEY = { namespace: '', sessionId: 's', threadId: 't' }
export const at = (generation, sequenceNumber) => ({ generation, sequenceNumber })
export const note = (text, more = {}) => ({ type: 'NOTE', text, ...more })
export const textsOf = async (thread, options?) => (await thread.read(options).toArray()).events.map(({ text }) => text)
export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => error,
  )
export const never = () => new Promise(() => {})

/**
 * A journal whose store calls are logged and can be intercepted with `hooks[method] = (proceed, request) => …`, and a
 * rival that reaches the same data directly, as another process would.
 */
export function setup(options = {}) {
  const store = memoryStore()
  const calls = []
  const hooks: any = {}
  const intercept =
    (name) =>
    (...args) => {
      calls.push(name)
      return hooks[name] ? hooks[name](() => store[name](...args), ...args) : store[name]?.(...args)
    }
  const names = [...Object.keys(store), 'open', 'close']
  const journal = new Journal(Object.fromEntries(names.map((name) => [name, intercept(name)])), options)
  const other = new Journal(store)
  onTestFinished(() => journal.close().then(() => other.close()))
  const once = (name, hook) => {
    hooks[name] = (...args) => {
      delete hooks[name]
      return hook(...args)
    }
  }
  const count = (name) => calls.filter((call) => call === name).length
  return { store, journal, thread: journal.thread(KEY), other, rival: other.thread(KEY), calls, count, hooks, once }
}

/** Commits, runs `meanwhile`, and loses the reply. */
export const loseReply = (meanwhile?) => async (proceed) => {
  await proceed()
  await meanwhile?.()
  throw new Error('connection reset')
}
