import { useLayoutEffect, useRef } from 'preact/hooks'
import { formatAddress, parsePlace, type Tab } from '../src/inspector/address.js'
import type { ThreadView } from '../src/inspector/protocol.js'
import { currentVisit, remember, type Visit } from './navigation.js'
import { usePolling } from './polling.js'
import type { Shown } from './slice-list.js'

/** The open thread as the server last told it, and the slice to show. */
export function useThread({ address, number }: Visit) {
  const {
    answer: view,
    topic,
    problem,
    askNow,
  } = usePolling<ThreadView, number>(number, {
    route: 'thread',
    query: (latest) =>
      `${formatAddress(currentVisit().address)}&have=${latest?.slice?.items.map(({ digest }) => digest).join('.') ?? ''}`,
    complete(answer, latest) {
      const values = new Map(latest?.slice?.items.map(({ digest, value }) => [digest, value]))
      for (const item of answer.slice?.items ?? []) item.value ??= values.get(item.digest)
      return answer
    },
    isUnfinished: ({ isSearching }) => isSearching,
  })
  useLayoutEffect(askNow, [address.event])

  // With the event's id in it, the address still leads to the event after a compaction.
  useLayoutEffect(() => {
    const place = parsePlace(address.event)
    if (place && place.key === undefined && view?.selected?.at === place.sequenceNumber) {
      remember({ event: view.selected.place })
    }
  }, [view?.selected?.place, address.event])

  // A slice stays until the next has come, unless it would then pass for another tab or another time.
  const kept = useRef<Shown<any> & { tab: Tab; at: string }>(undefined)
  const { tab, at } = address
  if (view && topic === number) {
    if (view.slice) kept.current = { slice: view.slice, visit: number, generation: view.head.generation, tab, at }
    else if (kept.current?.at !== at || view.isSearching) kept.current = undefined
  }
  if (kept.current?.tab !== tab) kept.current = undefined
  return { view, shown: kept.current, isAnswered: topic === number, problem, askNow }
}
