// Each chat's text and usage, for the sidebar. They are kept in a derived thread, which is deleted with the chat.
import { setTimeout } from 'node:timers/promises'
import { loadMessages, loadUsage } from '@journal/ai-sdk'
import { consume, type Journal } from '@journal/sqlite'

export interface ChatSummary {
  id: string
  title: string
  tokens: number
}

const CHANGES = new Set(['THREAD_RUN_STARTED', 'THREAD_RUN_COMPLETED', 'MESSAGES_RETRACTED', 'AGENT_TURN_FINISHED'])

/** One server does the work, and the others stand by. */
export async function keepSummaries(journal: Journal): Promise<never> {
  for (;;) {
    await consume(journal, {
      name: 'summaries',
      batchSize: 1000,
      async handle(events, { namespaces: [account], sessionId }) {
        if (events.some(({ type }) => CHANGES.has(type))) await summarize(journal.namespace(account), sessionId)
      },
    }).catch((error) => console.error('The summaries are behind:', error))
    await setTimeout(1000)
  }
}

/** It starts from the whole chat, so a batch that comes twice does no harm. */
async function summarize(journal: Journal, sessionId: string): Promise<void> {
  const thread = journal.thread({ sessionId, threadId: 'main' })
  const summary = await thread.derived('summary')
  if (!summary) return
  const [expected, messages, steps] = await Promise.all([
    summary.head(),
    loadMessages(thread, { attachments: false }),
    loadUsage(thread),
  ])
  const texts = messages.flatMap(({ parts }) => parts.flatMap((part) => (part.type === 'text' ? part.text : [])))
  const tokens = steps.reduce((sum, { usage }) => sum + (usage.totalTokens ?? 0), 0)
  await summary.replace([{ type: 'SUMMARY', text: texts.join('\n'), tokens }], { expected })
}

/** The 50 most recent chats that have the words, and the tokens of all. For thousands of chats, feed a search engine. */
export async function findChats(journal: Journal, words: string): Promise<{ chats: ChatSummary[]; tokens: number }> {
  const chats: ChatSummary[] = []
  let total = 0
  for await (const { sessionId: id, metadata } of journal.sessions({ order: 'recent' })) {
    const summary = await journal.thread({ sessionId: id, threadId: 'main' }).derived('summary')
    const [event] = (await summary?.read().toArray())?.events ?? []
    const [text, tokens]: [string, number] = [event?.text ?? '', event?.tokens ?? 0]
    const title = typeof metadata.title === 'string' ? metadata.title : text.trim().split('\n')[0].slice(0, 60)
    const matches = `${title}\n${text}`.toLowerCase().includes(words.trim().toLowerCase())
    if (matches && chats.length < 50) chats.push({ id, title: title || 'Untitled', tokens })
    total += tokens
  }
  return { chats, tokens: total }
}
