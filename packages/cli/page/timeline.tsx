import { useMemo } from 'preact/hooks'
import { formatPlace, parsePlace } from '../src/inspector/address.js'
import type { Mark, ThreadView } from '../src/inspector/protocol.js'
import { count } from '../src/wording.js'
import { currentVisit, go } from './navigation.js'
import { dateOf } from './time.js'

/** The sequence number that the reader has chosen, which the server's answer may lag behind. */
export function chosenAt({ head }: ThreadView): number {
  const past = parsePlace(currentVisit().address.at)
  return Math.min(past?.generation === head.generation ? past.sequenceNumber : Infinity, head.sequenceNumber)
}

/** Shows the state at a sequence number, which may be out of range. At the head the page is live again. */
export function seek({ head }: ThreadView, at: number): void {
  const cursor = at < head.sequenceNumber ? formatPlace(head.generation, Math.max(0, at)) : ''
  go({ at: cursor, transcript: '', events: '' }, cursor === '' ? undefined : 'seek')
}

/** The slider that moves through a thread, over its runs, compactions and damage. */
export function Timeline({ view }: { view: ThreadView }) {
  const { head, moment, run, timeline } = view
  const [at, end] = [chosenAt(view), head.sequenceNumber]
  const percent = (at: number) => `${(100 * at) / Math.max(1, end)}%`
  const drawMark = ({ from, to, kind }: Mark) => (
    <i
      class={to - from > end / 200 ? `${kind} wide` : kind}
      style={{ left: percent(from), width: percent(to - from) }}
    />
  )
  const marks = useMemo(() => <div class="marks">{timeline.marks.map(drawMark)}</div>, [timeline])
  const totals = Object.entries({ event: end, run: timeline.runs, compaction: timeline.compactions })
  const step = (by: number) => () => seek(view, chosenAt(view) + by)
  return (
    <footer>
      <div class="controls">
        <button id="earlier" type="button" aria-label="One event back" disabled={at === 0} onClick={step(-1)}>
          ‹
        </button>
        <button id="later" type="button" aria-label="One event on" disabled={at === end} onClick={step(1)}>
          ›
        </button>
        <output id="position">{formatPlace(head.generation, at)}</output>
        <small id="moment">
          {moment?.type !== undefined && [dateOf(moment.time), moment.type, run].filter(Boolean).join(' · ')}
        </small>
        <small id="legend">
          {totals.flatMap(([noun, total]) => (total > 0 ? count(total, noun) : [])).join(' · ')}
        </small>
        <button id="latest" type="button" disabled={currentVisit().address.at === ''} onClick={step(Infinity)}>
          Latest
        </button>
      </div>
      <div class="track">
        {marks}
        <input
          id="slider"
          type="range"
          aria-label="Show the state at this cursor"
          aria-valuetext={formatPlace(head.generation, at)}
          min={0}
          max={end}
          value={at}
          style={{ '--past': percent(at) }}
          onInput={({ currentTarget }) => seek(view, currentTarget.valueAsNumber)}
        />
      </div>
    </footer>
  )
}
