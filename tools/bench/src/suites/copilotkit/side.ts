import assert from 'node:assert/strict'
import { AbstractAgent, type BaseEvent, EventType, type Message, type RunAgentInput } from '@ag-ui/client'
import { openJournal } from '@journal/stores'
import { from, lastValueFrom, type Observable, reduce } from 'rxjs'
import type { Place } from '../../harness/backend.js'
import { OURS } from '../../harness/cell.js'
import { typicalMs } from '../../harness/timing.js'

// CopilotKit reads this when it loads.
process.env.COPILOTKIT_TELEMETRY_DISABLED = 'true'
const { InMemoryAgentRunner } = await import('@copilotkit/runtime/v2')
const { JournalAgentRunner } = await import('@journal/copilotkit')

const TOKEN = 'word '

class Answer extends AbstractAgent {
  tokens = 0

  run({ threadId, runId }: RunAgentInput): Observable<BaseEvent> {
    const messageId = `answer-${runId}`
    return from([
      { type: EventType.RUN_STARTED, threadId, runId },
      { type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant' },
      ...Array.from({ length: this.tokens }, () => ({ type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta: TOKEN })),
      { type: EventType.TEXT_MESSAGE_END, messageId },
      { type: EventType.RUN_FINISHED, threadId, runId },
    ])
  }
}

function tokensIn(events: Observable<BaseEvent>): Promise<number> {
  const add = (count: number, { delta = '' }: BaseEvent) => count + (delta as string).length / TOKEN.length
  return lastValueFrom(events.pipe(reduce(add, 0)))
}

export async function open({ name, place, tokens }: { name: string; place: Place; tokens: number }) {
  const runner = name === OURS ? new JournalAgentRunner(await openJournal(place)) : new InMemoryAgentRunner()
  let written = 0

  async function turn(threadId: string): Promise<void> {
    const runId = crypto.randomUUID()
    const messages: Message[] = [{ id: `question-${runId}`, role: 'user', content: 'Go on.' }]
    const agent = Object.assign(new Answer({ threadId, initialMessages: messages }), { tokens })
    const input = { threadId, runId, messages, tools: [], context: [] }
    assert.equal(await tokensIn(runner.run({ threadId, agent, input })), tokens)
  }

  return {
    async write(turns: number): Promise<void> {
      for (; written < turns; written++) await turn('long')
    },

    'copilotkit-run': (ms: number) => typicalMs(ms, () => turn(crypto.randomUUID())),

    'copilotkit-connect': (ms: number) =>
      typicalMs(ms, async () => assert.equal(await tokensIn(runner.connect({ threadId: 'long' })), written * tokens)),
  }
}
