// What the layers store. It makes only calls that every release has, so that any build can write and project it.
import type { JournalSessionStore } from '@journal/claude-agent-sdk'
import type { Journal } from '@journal/core'
import { importFrom } from '../release/build.js'

export const AGENT = { sessionId: 'agent', threadId: 'main' }
const CHAT_ID = 'chat'
const OPENAI_SESSION = 'openai'
export const CLAUDE_SESSION = { projectKey: 'project', sessionId: 'claude' }
const WORKFLOW = { projectId: 'shop', workflowId: 'release', actor: 'app' }
export const FIRST_OPERATION = {
  operationId: 'operation-1',
  transaction: { type: 'append_items' as const, items: [itemOf('In a transaction')] },
}
const AGENT_THREADS = ['main', 'hard', 'lossless', 'fork']
/** Long enough ago that every lease and claim has run out. */
const clock = () => Date.UTC(2020, 0, 1)

// The SDK's own type cannot be named from this package.
interface ClaudeStore extends JournalSessionStore {}

export function itemOf(content: string) {
  return { type: 'message' as const, role: 'user' as const, content }
}

export async function openLayers(root: string, journal: Journal, now = Date.now) {
  const agent = await importFrom(root, 'agent')
  const { createChatHandler, loadMessages } = await importFrom(root, 'ai-sdk')
  const { Workflows, workflowJournal, consume } = await importFrom(root, 'workflow')
  const { JournalSession } = await importFrom(root, 'openai-agents')
  const { journalSessionStore } = await importFrom(root, 'claude-agent-sdk')

  const handler = createChatHandler(journal, {
    authorize: () => true,
    answer: ({ messages }) =>
      new ReadableStream({
        start(stream) {
          const toolCallId = `call-${messages.length}`
          stream.enqueue({ type: 'start', messageMetadata: { model: 'small' } })
          stream.enqueue({ type: 'start-step' })
          stream.enqueue({ type: 'reasoning-start', id: 'r' })
          stream.enqueue({ type: 'reasoning-delta', id: 'r', delta: 'Look it up.' })
          stream.enqueue({ type: 'reasoning-end', id: 'r', providerMetadata: { lab: { signature: 'signed' } } })
          stream.enqueue({ type: 'tool-input-available', toolCallId, toolName: 'weather', input: { city: 'Oslo' } })
          stream.enqueue({ type: 'tool-output-available', toolCallId, output: { degrees: 4 } })
          stream.enqueue({ type: 'data-forecast', id: 'f', data: { days: 3 } })
          stream.enqueue({ type: 'text-start', id: 't' })
          for (const delta of ['I read ', `${messages.length}.`]) stream.enqueue({ type: 'text-delta', id: 't', delta })
          stream.enqueue({ type: 'text-end', id: 't' })
          stream.enqueue({ type: 'finish-step' })
          stream.enqueue({ type: 'finish' })
          stream.close()
        },
      }),
  })
  const chatMessages = (): Promise<object[]> => loadMessages(journal.thread({ sessionId: CHAT_ID, threadId: 'main' }))
  const claude: ClaudeStore = journalSessionStore(journal)
  const workflowThread = workflowJournal(journal).thread({
    sessionId: WORKFLOW.projectId,
    threadId: WORKFLOW.workflowId,
  })
  return {
    journal,
    agent,
    chatMessages,
    sendToChat: async (text: string) => {
      const messages = [...(await chatMessages()), { id: text, role: 'user', parts: [{ type: 'text', text }] }]
      const body = JSON.stringify({ id: CHAT_ID, trigger: 'submit-message', messages })
      const headers = { 'content-type': 'application/json' }
      return (await handler(new Request('http://localhost/chat', { method: 'POST', headers, body }))).text()
    },
    openai: new JournalSession(journal, OPENAI_SESSION),
    claude,
    workflow: new Workflows(journal, { authority: () => true, clock: now }).workflow(WORKFLOW),
    /** The ids of the workflow's events that the consumer had not yet handled. */
    drainOutbox: async () => {
      const ids: string[] = []
      await consume(workflowThread, {
        name: 'outbox',
        until: 'caught-up',
        handle: (events) => void ids.push(...events.map(({ eventId }) => eventId)),
      })
      return ids
    },
  }
}

type Layers = Awaited<ReturnType<typeof openLayers>>

async function writeAgent({ agent, journal }: Layers): Promise<void> {
  const threadOf = (threadId: string) => journal.thread({ ...AGENT, threadId })
  for (const [threadId, mode] of [
    ['main', 'soft'],
    ['hard', 'hard'],
    ['lossless', 'lossless'],
  ] as const) {
    const thread = threadOf(threadId)
    await thread.append([{ type: 'THREAD_CREATED', metadata: { title: mode } }, agent.textMessage('system', 'Be brief.')])
    for (const turn of [1, 2, 3]) {
      const [messageId, callId] = [`answer-${turn}`, `call-${turn}`]
      const input = [agent.textMessage('user', `Question ${turn}`, { messageId: `question-${turn}` })]
      const run = await agent.startRun(thread, { input })
      await run.publish({ type: 'REASONING_DELTA', messageId, text: 'Hm.', serverOnly: { signature: 'signed' } })
      await run.publish({ type: 'TOOL_CALL_END', messageId, callId, name: 'order', argsJson: '{"id":7}' })
      await run.publish({ type: 'TOOL_CALL_RESULT', callId, result: 'Found', serverOnly: { result: 'In Oslo' } })
      for (const text of ['It ', 'comes ', 'soon é😀']) {
        await run.publish({ type: 'TEXT_DELTA', messageId, text })
        await run.flush()
      }
      await run.finish(turn === 2 ? { error: new Error('The model went away') } : {})
    }
    await agent.compact(thread, mode === 'lossless' ? { mode } : { mode, summarize: () => 'They asked twice.' })
  }
  await agent.fork(threadOf('main'), threadOf('fork'), { messageId: 'answer-1' })

  const dead = await agent.startRun(threadOf('main'), { id: 'dead', clock })
  await dead.publish({ type: 'TOOL_CALL_END', messageId: 'cut', callId: 'open', name: 'refund', argsJson: '{}' })
  await dead.publish({ type: 'PERMISSION_REQUEST', requestId: 'may-i', functionName: 'refund', callId: 'open' })
  await dead.flush()
}

async function writeWorkflow({ workflow, drainOutbox }: Layers): Promise<void> {
  await workflow.join('coder')
  await workflow.join('reviewer')
  const week = 7 * 24 * 3600_000
  const send = (key: string) =>
    workflow.send({ from: 'coder', to: 'reviewer', idempotencyKey: key, payload: { key }, ttlMs: week })
  await send('first')
  const claim = (await workflow.claim({ participantId: 'reviewer', owner: 'one' }))!
  await workflow.present(claim)
  await workflow.acknowledge(claim)
  await send('second')
  await workflow.claim({ participantId: 'reviewer', owner: 'one' })
  const turns = (from: number, length: number) =>
    Array.from({ length }, (_, index) => ({ eventId: `turn-${from + index}`, kind: 'turn' }))
  // Enough for a snapshot, and then a tail that neither it nor the consumer has.
  await workflow.append({ participantId: 'coder', events: turns(1, 200) })
  await drainOutbox()
  await workflow.append({ participantId: 'coder', events: turns(201, 2) })
}

/** An hour after the sample's workflow was written: its claim has lapsed, and its message has not expired. */
export const anHourLater = () => clock() + 3600_000

export async function writeLayers(root: string, journal: Journal): Promise<void> {
  const layers = await openLayers(root, journal, clock)
  for (const text of ['Weather?', 'And tomorrow?']) await layers.sendToChat(text)

  await layers.openai.addItems([itemOf('Compacted')])
  await layers.openai.getItems()
  await layers.openai.replaceHistoryWithCompaction([itemOf('In short')])
  await layers.openai.applyHistoryTransaction(FIRST_OPERATION)
  await layers.openai.addItems([itemOf('Kept'), itemOf('Popped')])
  await layers.openai.popItem()

  await layers.claude.append(CLAUDE_SESSION, [{ type: 'user', uuid: 'entry-1' }, { type: 'custom-title' }])
  await layers.claude.append({ ...CLAUDE_SESSION, subpath: 'subagents/a' }, [{ type: 'assistant', uuid: 'entry-2' }])

  await writeWorkflow(layers)
  await writeAgent(layers)
}

/** All that the layers show of the sample, as JSON. It writes nothing. */
export async function projectLayers(layers: Layers): Promise<unknown> {
  const { agent, journal, claude, workflow } = layers
  const agentThreads = AGENT_THREADS.map(async (threadId) => {
    const thread = journal.thread({ ...AGENT, threadId })
    const [transcript, context] = await Promise.all([agent.transcript(thread), agent.modelContext(thread)])
    return [threadId, { transcript, context, export: await agent.exportThread(thread) }]
  })
  const subpaths = await claude.listSubkeys(CLAUDE_SESSION)
  const projections = {
    agent: Object.fromEntries(await Promise.all(agentThreads)),
    chat: await layers.chatMessages(),
    openai: await layers.openai.getItems(),
    claude: {
      sessions: await claude.listSessions(CLAUDE_SESSION.projectKey),
      main: await claude.load(CLAUDE_SESSION),
      subpaths: await Promise.all(subpaths.map((subpath) => claude.load({ ...CLAUDE_SESSION, subpath }))),
    },
    workflow: {
      participants: await workflow.participants(),
      reviewer: await workflow.replay({ participantId: 'reviewer', includePrivate: true }),
    },
  }
  return JSON.parse(JSON.stringify(projections))
}
