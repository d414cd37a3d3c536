import type { Message, Part, ToolCallPart } from '@journal/agent'
import type { ComponentChildren } from 'preact'
import { outputOf, stateOf, textOf } from '../src/transcript/text.js'
import { clip } from '../src/wording.js'
import { LongText, useOpened, Words } from './text.js'

const PREVIEW_LENGTH = 200

export function PartView({ id, part, status }: { id: string; part: Part; status: Message['status'] }) {
  switch (part.type) {
    case 'text':
      return <LongText id={id} class="text" kind="speech" text={part.text} />
    case 'reasoning':
      return (
        <Fold id={id} class="reasoning" name="Reasoning" texts={[part.text]}>
          <LongText id={id} class="text" kind="speech" text={part.text} />
        </Fold>
      )
    case 'content':
      return (
        <Fold id={id} class="tool" name={part.content.type} texts={[textOf(part.content)]}>
          <LongText id={id} class="code" kind="data" text={textOf(part.content, 2)} />
        </Fold>
      )
    case 'tool-call':
      return <ToolCall id={id} call={part} state={stateOf(part, status)} />
  }
}

function ToolCall({ id, call, state }: { id: string; call: ToolCallPart; state: string }) {
  const { name, callId, argsJson, done, result, orphan } = call
  const output = result ? outputOf(result, 2) : ''
  const badge = <span class={`badge ${state}`}>{state}</span>
  return (
    <Fold id={id} class="tool" name={name || callId} texts={orphan ? [output] : [argsJson, output]} badge={badge}>
      {!orphan && (
        <div>
          <small>Arguments</small>
          <LongText id={id} class="code" kind={done ? 'data' : 'speech'} text={indented(argsJson)} />
        </div>
      )}
      {result && (
        <div>
          <small>{orphan ? 'Result, with no call before it' : 'Result'}</small>
          <LongText id={`${id} result`} class="code" kind="data" text={output} />
        </div>
      )}
    </Fold>
  )
}

/** Arguments that are still streaming are not JSON yet, and parsing would round a long number. */
function indented(json: string): string {
  try {
    return /\d{16}/.test(json) ? json : JSON.stringify(JSON.parse(json), null, 2)
  } catch {
    return json
  }
}

interface FoldProps {
  id: string
  class: string
  name: string
  /** What it holds. The first is its preview. */
  texts: string[]
  badge?: ComponentChildren
  children: ComponentChildren
}

function Fold({ id, class: className, name, texts, badge, children }: FoldProps) {
  const [isOpen, setOpen] = useOpened(id, (pattern) => texts.some((text) => text.search(pattern) >= 0))
  const toggle = (event: Event) => {
    event.preventDefault()
    setOpen(!isOpen)
  }
  return (
    <details class={className} open={isOpen}>
      <summary onClick={toggle}>
        <strong>
          <Words text={clip(name, PREVIEW_LENGTH)} />
        </strong>
        <Words class="preview" text={clip(texts[0]!, PREVIEW_LENGTH)} />
        {badge}
      </summary>
      {isOpen && <div class="content">{children}</div>}
    </details>
  )
}
