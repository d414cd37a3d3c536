import { createContext } from 'preact'
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { count } from '../src/wording.js'

/** Longer text is laid out only on request. */
const LIMITS = { speech: { lines: 2000, length: 40_000 }, data: { lines: 14, length: 1500 } }
const MOST_HIGHLIGHTS = 200

export interface Reader {
  /** The filter, with the flag `g`. */
  readonly pattern: RegExp | undefined
  /** What the reader has opened or closed. It outlives the rows, which come and go with scrolling. */
  readonly opened: Map<string, boolean>
}

export const ReaderContext = createContext<Reader>({ pattern: undefined, opened: new Map() })

const found = new Highlight()
CSS.highlights.set('found', found)

/** Whether something is open: as the reader left it, or else if it hides a match. */
export function useOpened(id: string, hidesMatch: (pattern: RegExp) => boolean): [boolean, (isOpen: boolean) => void] {
  const { pattern, opened } = useContext(ReaderContext)
  const [, redraw] = useState({})
  const setOpen = (isOpen: boolean) => {
    opened.set(id, isOpen)
    redraw({})
  }
  return [opened.get(id) ?? (pattern !== undefined && hidesMatch(pattern)), setOpen]
}

/** Text with its matches marked. It grows by appending, since setting it again would undo a selection inside it. */
export function Words({ text, class: className }: { text: string; class?: string }) {
  const { pattern } = useContext(ReaderContext)
  const span = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    const node = (span.current!.firstChild as Text | null) ?? span.current!.appendChild(new Text())
    if (text.startsWith(node.data)) node.appendData(text.slice(node.length))
    else node.data = text
    const ranges: StaticRange[] = []
    for (const { 0: match, index } of pattern ? text.matchAll(pattern) : []) {
      const bounds = { startContainer: node, startOffset: index, endContainer: node, endOffset: index + match.length }
      if (ranges.push(new StaticRange(bounds)) === MOST_HIGHLIGHTS) break
    }
    for (const range of ranges) found.add(range)
    return () => {
      for (const range of ranges) found.delete(range)
    }
  }, [text, pattern])
  return <span class={className} ref={span} />
}

interface LongTextProps {
  id: string
  class: string
  text: string
  /** Of speech the end is shown too, since that is where an answer grows. */
  kind: keyof typeof LIMITS
}

export function LongText({ id, class: className, text: untrimmed, kind }: LongTextProps) {
  const text = untrimmed.trimEnd()
  const { lines, length } = LIMITS[kind]
  const start = text.slice(0, length).split('\n', lines).join('\n')
  // The end moves in large steps, so that it mostly just grows.
  const endFrom = kind === 'speech' ? Math.max(start.length, (Math.floor(text.length / length) - 1) * length) : Infinity
  const hidden = Math.min(endFrom, text.length) - start.length
  const [isOpen, setOpen] = useOpened(`${id} whole`, (pattern) => hidden > 0 && text.search(pattern) >= 0)
  const isCut = hidden > 0 && !isOpen
  return (
    <div class={className}>
      <Words text={isCut ? start : text} />
      {isCut && (
        <button type="button" class="more" onClick={() => setOpen(true)}>
          Show {count(hidden, 'more character')}
        </button>
      )}
      {isCut && endFrom < text.length && <Words text={text.slice(endFrom)} />}
    </div>
  )
}
