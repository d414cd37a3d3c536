import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { withoutEnvelope } from '@journal/core/layer'
import { JournalSaver } from '@journal/langgraph'
import { expect, test } from 'vitest'
import { eventsOfSession } from '../../agent/test/recordings.mjs'
import { chat, on, say } from '../../langgraph/test/graphs.js'
import { inspecting, openInspector } from './browser.js'
import { run } from './conversation.mjs'
import { fromLines, notes, workspace } from './fixtures.js'
import { asClaudeEntries, asRecords, CLAUDE_CODE, CODEX, COPILOTKIT, OPENAI, PI } from './logs.js'

test('failures say what failed, a result with no call has its own place, and rows have a date', async () => {
  const { page, sees } = await inspecting([
    ...run('r', 'Hello?', [], { outcome: 'failed', errorType: 'Error', serverOnly: { errorMessage: 'Out of quota' } }),
    { type: 'COMPACTION', compactionId: 'c', status: 'failed', reason: 'The summary was empty.' },
    { type: 'NOTE', text: 'between' },
    { type: 'TOOL_CALL_RESULT', callId: 'lost', result: 'stray' },
  ])
  await sees('stray')
  const rows = await page.locator('.row').allTextContents()
  const year = new Date().getFullYear()
  expect(rows).toEqual(
    [/1:2Hello/, /Run failed.*serverOnly/, /Compaction failed.*empty/, /between/, /1:6.*stray/].map((text) =>
      expect.stringMatching(text),
    ),
  )
  for (const row of rows) expect(row).toContain(String(year))
})

test("each adapter's thread and each imported log reads as a conversation", async () => {
  const threads = {
    claude: asClaudeEntries(CLAUDE_CODE),
    openai: OPENAI.slice(0, -1),
    copilotkit: COPILOTKIT,
    'claude-code': asRecords(CLAUDE_CODE),
    codex: asRecords(CODEX),
    pi: asRecords(PI),
  }
  const { page, journal, url, sees } = await inspecting(notes('a'), { args: ['--server-only'] })
  for (const [threadId, events] of Object.entries(threads)) {
    await journal.thread({ sessionId: 's', threadId }).append(events)
    await page.goto(`${url}#session=s&thread=${threadId}`)
    await sees(`s / ${threadId}`, 'header')
    await sees('Is the disk full?', '[data-role=user]')
    await sees(/^sh$/, '[data-role=assistant] .tool')
    expect(await page.locator('[data-role=other], .pending').count()).toBe(0)
  }
})

test('a running LangGraph graph and an AI SDK chat read as conversations', async () => {
  const recorded = fromLines(readFileSync(new URL('../../ai-sdk/test/samples/chat-1.jsonl', import.meta.url), 'utf8'))
  const events = recorded.filter(({ eventId }) => eventId).map(withoutEnvelope)
  const { page, journal, url, sees } = await inspecting(events, { args: ['--server-only'] })
  await sees('Approval requested')
  await sees('weather', '[data-role=assistant] .tool')
  const graph = chat(new JournalSaver(journal))
  await page.goto(`${url}#session=graph&thread=langgraph`)
  for (const text of ['First', 'Second']) {
    await say(graph, text, on('graph'))
    await sees(text, '[data-role=user]')
    await sees(`re: ${text}`, '[data-role=assistant]')
  }
})

const data = process.env.JOURNAL_DATA_DIR
if (data) {
  test.each(['agent events', 'imported records'])("a coding agent's real session is shown as %s", async (form) => {
    const { path, thread, journal } = workspace()
    const file = join(data, 'sessions/pi-large-session.jsonl')
    const entries = fromLines(readFileSync(file, 'utf8'))
    if (form === 'agent events') await thread().append(eventsOfSession(entries, 16))
    else await journal(['import', 'sqlite:a.db', 's', 't', file])
    const { page, sees } = await openInspector(`sqlite:${path('a.db')}`)
    const saidBy = (role) =>
      entries.flatMap(({ message }) => (message?.role === role && message.content.find(({ text }) => text)?.text) || [])
    await sees('Live', 'header')
    await sees(saidBy('assistant').at(-1).slice(0, 40))
    await page.keyboard.press('Home')
    await sees(saidBy('user')[1])
    expect(await page.locator('.tool').count()).toBeGreaterThan(0)
  })
} else console.warn('JOURNAL_DATA_DIR is not set, so the inspector is not run on a recorded session.')
