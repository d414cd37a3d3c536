import { useLayoutEffect, useRef, useState } from 'preact/hooks'

const SOONEST_MS = 80
const LATEST_MS = 500
const GONE = 'The inspector does not answer. If it was started again, open the address that it printed.'

export interface Question<Answer> {
  route: string
  /** The query, given the latest answer. */
  query: (latest: Answer | undefined) => string
  /** Completes an answer with what the server left out as known. */
  complete?: (answer: Answer, latest: Answer | undefined) => Answer
  /** Whether the server has more to do, so that it is asked again at once. */
  isUnfinished?: (answer: Answer) => boolean
}

export interface Polled<Answer, Topic> {
  /** The latest, which stays when a later request fails. */
  answer?: Answer
  /** The topic that the answer is about. */
  topic?: Topic
  problem?: string | undefined
}

/** Keeps asking while the page is visible, and starts afresh for each new topic. `askNow` ends a pause. */
export function usePolling<Answer, Topic>(topic: Topic, question: Question<Answer>) {
  const [polled, setPolled] = useState<Polled<Answer, Topic>>({})
  const shared = useRef({ latest: undefined as Answer | undefined, wake: () => {}, isWanted: false }).current
  const askNow = () => {
    shared.isWanted = true
    shared.wake()
  }

  async function poll(signal: AbortSignal): Promise<void> {
    let known = ''
    for (let waitMs = SOONEST_MS; !signal.aborted; waitMs = Math.min(1.5 * waitMs, LATEST_MS)) {
      shared.isWanted = false
      try {
        const query = `${question.query(shared.latest)}${known && `&known=${known}`}`
        const response = await fetch(`${question.route}?${query}`, { signal })
        const body = await response.text()
        if (signal.aborted) return
        if (response.status === 200) {
          const answer: Answer = JSON.parse(body)
          shared.latest = question.complete?.(answer, shared.latest) ?? answer
          known = response.headers.get('digest')!
          setPolled({ answer: shared.latest, topic })
          waitMs = question.isUnfinished?.(answer) ? SOONEST_MS / 8 : SOONEST_MS
        } else if (!response.ok) {
          known = ''
          setPolled((before) => ({ ...before, problem: body }))
        }
      } catch {
        if (signal.aborted) return
        known = ''
        setPolled((before) => ({ ...before, problem: GONE }))
      }
      if (shared.isWanted) continue
      await new Promise<void>((resolve) => {
        shared.wake = resolve
        if (!document.hidden) setTimeout(resolve, waitMs)
      })
    }
  }

  useLayoutEffect(() => {
    const stopper = new AbortController()
    document.addEventListener('visibilitychange', askNow, { signal: stopper.signal })
    void poll(stopper.signal)
    return () => stopper.abort()
  }, [topic])

  return { ...polled, askNow }
}
