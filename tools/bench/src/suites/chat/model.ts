import type { UIMessage, UIMessageChunk } from 'ai'
import { prose } from '../../harness/prose.js'

export type Variant = 'prose' | 'tools'

const take = prose()

export function question(): UIMessage {
  return { id: crypto.randomUUID().slice(-16), role: 'user', parts: [{ type: 'text', text: take(20).join('') }] }
}

function tokenIn(chunk: UIMessageChunk): string | undefined {
  return 'delta' in chunk ? chunk.delta : 'inputTextDelta' in chunk ? chunk.inputTextDelta : undefined
}

function streamed(kind: 'text' | 'reasoning', count: number): UIMessageChunk[] {
  const deltas = take(count).map((delta) => ({ type: `${kind}-delta`, id: '0', delta }) as const)
  return [{ type: `${kind}-start`, id: '0' }, ...deltas, { type: `${kind}-end`, id: '0' }]
}

function toolCall(count: number): UIMessageChunk[] {
  const call = { toolCallId: `call_${crypto.randomUUID().slice(-12)}` }
  const query = take(count - 2)
  const pieces = ['{"query":"', ...query, '"}']
  return [
    { type: 'tool-input-start', ...call, toolName: 'search' },
    ...pieces.map((inputTextDelta) => ({ type: 'tool-input-delta', ...call, inputTextDelta }) as const),
    { type: 'tool-input-available', ...call, toolName: 'search', input: { query: query.join('') } },
    { type: 'tool-output-available', ...call, output: { passage: take(60).join('') } },
  ]
}

/** One answer of so many tokens. With tools, a third of them are reasoning and a tool call's arguments. */
export function answer(variant: Variant, count: number): UIMessageChunk[] {
  const step = (...chunks: UIMessageChunk[]): UIMessageChunk[] => [
    { type: 'start-step' },
    ...chunks,
    { type: 'finish-step' },
  ]
  const third = Math.floor(count / 3)
  const steps =
    variant === 'prose'
      ? step(...streamed('text', count))
      : [...step(...streamed('reasoning', third - 20), ...toolCall(20)), ...step(...streamed('text', count - third))]
  return [{ type: 'start' }, ...steps, { type: 'finish' }]
}

export interface PacedAnswer {
  readonly stream: ReadableStream<UIMessageChunk>
  /** Takes the next piece of the response, and gives how many tokens have arrived, however they were merged. */
  readonly arrived: (piece: string) => number
}

const DELTA = 'elta":"'

/** Streams chunks, and awaits `pace` before each token. Once that gives `false`, the answer goes straight to its end. */
export function paced(chunks: UIMessageChunk[], pace: (index: number) => unknown): PacedAnswer {
  const lengths: number[] = []
  let [next, whole, characters] = [0, 0, 0]
  const stream = new ReadableStream<UIMessageChunk>({
    async pull(controller) {
      const chunk = chunks[next++]
      if (!chunk) return controller.close()
      const token = tokenIn(chunk)
      if (token !== undefined && (await pace(lengths.push(token.length) - 1)) === false) {
        next = chunks.findLastIndex((each) => tokenIn(each) !== undefined) + 1
      }
      controller.enqueue(chunk)
    },
  })
  function arrived(piece: string): number {
    for (let at = piece.indexOf(DELTA); at >= 0; at = piece.indexOf(DELTA, at)) {
      for (at += DELTA.length; piece[at] !== '"'; at += piece[at] === '\\' ? 2 : 1) characters++
    }
    while (characters >= lengths[whole]!) characters -= lengths[whole++]!
    return whole
  }
  return { stream, arrived }
}
