import { setTimeout } from 'node:timers/promises'
import { onTestFinished } from 'vitest'
import { startInspector } from './command.mjs'
import { MAIN_THREAD, workspace } from './fixtures.js'

export const THREAD = 'thread?session=s&thread=t'

/** A store with one thread of these events. */
export async function storing(events) {
  const { path, open } = workspace()
  const journal = open()
  const thread = journal.thread(MAIN_THREAD)
  for (let from = 0; from < events.length; from += 2000) await thread.append(events.slice(from, from + 2000))
  return { store: `sqlite:${path('a.db')}`, journal, thread }
}

export async function serving(events, ...args) {
  const { store, thread } = await storing(events)
  const { url, stop } = await startInspector(store, ...args)
  onTestFinished(stop)
  return { url, thread }
}

/** Asks as the page does, until the answer is whole or `isEnough`. */
export async function ask(url, fields = {}, isEnough = (view) => view.status === 'live' && !view.isSearching) {
  for (;;) {
    const view = await (await fetch(`${url}${THREAD}&${new URLSearchParams(fields)}`)).json()
    if (isEnough(view)) return view
    await setTimeout(10)
  }
}
