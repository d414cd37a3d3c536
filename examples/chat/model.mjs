// A model that needs no key. It thinks, calls a tool, and then answers slowly enough to be interrupted.
import { simulateReadableStream, tool } from 'ai'
import { MockLanguageModelV4 } from 'ai/test'
import * as z from 'zod'

export const tools = {
  countWords: tool({
    inputSchema: z.object({ text: z.string() }),
    execute: ({ text }) => ({ words: text.match(/\S+/g)?.length ?? 0 }),
  }),
}

const ANSWER = `Each word of this answer is committed to the journal before you see it. Reload the page now, and it will \
carry on from where it was. Open this address in a second tab, and both will show the same text. Press Stop in either, and \
the model stops, with all that it said so far kept. You can even kill the server: start it again, and the words that you \
saw are still here, with an error to say that the rest never came. That is all.`

const streamed = (kind, text) => [
  { type: `${kind}-start`, id: kind },
  ...text.match(/\S+\s*/g).map((delta) => ({ type: `${kind}-delta`, id: kind, delta })),
  { type: `${kind}-end`, id: kind },
]
const finish = (unified) => ({
  type: 'finish',
  finishReason: { unified },
  usage: { inputTokens: {}, outputTokens: {} },
})

function step({ role, content }) {
  if (role === 'tool') return [...streamed('text', ANSWER), finish('stop')]
  const input = JSON.stringify({ text: content.map((part) => part.text ?? '').join(' ') })
  return [
    ...streamed('reasoning', 'I will count the words first.'),
    { type: 'tool-call', toolCallId: crypto.randomUUID(), toolName: 'countWords', input },
    finish('tool-calls'),
  ]
}

export const model = new MockLanguageModelV4({
  doStream: async ({ prompt }) => ({
    stream: simulateReadableStream({ chunks: step(prompt.at(-1)), chunkDelayInMs: 100 }),
  }),
})
