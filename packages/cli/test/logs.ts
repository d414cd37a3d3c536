import { readFileSync } from 'node:fs'
import { fromLines } from './fixtures.js'

/** The lines of another package's stored sample. */
export const sampleOf = (name, file) =>
  fromLines(readFileSync(new URL(`../../${name}/test/samples/${file}`, import.meta.url), 'utf8'))

// One made-up exchange, as each coding agent would log it.
const second = (number) => `2026-05-06T07:08:${String(number).padStart(2, '0')}.000Z`
const timed = (records) => records.map((record, index) => ({ ...record, timestamp: second(index) }))

const claude = (type, uuid, content, more = {}) => ({
  type,
  uuid,
  sessionId: 'c',
  message: { role: type, content },
  ...more,
})

export const CLAUDE_CODE = timed([
  { type: 'file-history-snapshot', messageId: 'a', snapshot: {} },
  claude('user', 'a', 'Is the disk full?'),
  claude('assistant', 'b', [{ type: 'thinking', thinking: 'Ask df.', signature: 'x' }]),
  claude('assistant', 'c', [{ type: 'tool_use', id: 'call', name: 'sh', input: { run: 'df' } }]),
  claude('user', 'd', [{ type: 'tool_result', tool_use_id: 'call', is_error: true, content: 'df: not found' }]),
  claude('assistant', 'e', [{ type: 'text', text: 'I cannot tell.' }]),
  claude('assistant', 'f', [{ type: 'text', text: 'Overloaded' }], { isApiErrorMessage: true }),
])

const item = (payload) => ({ type: 'response_item', payload })

export const CODEX = timed([
  { type: 'session_meta', payload: { id: 'c' } },
  item({ type: 'message', role: 'user', content: [{ type: 'input_text', text: 'Is the disk full?' }] }),
  item({ type: 'reasoning', summary: [{ type: 'summary_text', text: 'Ask df.' }], content: null }),
  item({ type: 'function_call', call_id: 'call', name: 'sh', arguments: '{"run":"df"}' }),
  item({
    type: 'function_call_output',
    call_id: 'call',
    output: '{"output":"df: not found","metadata":{"exit_code":127}}',
  }),
  item({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'I cannot tell.' }] }),
  { type: 'event_msg', payload: { type: 'error', message: 'Overloaded' } },
  { type: 'event_msg', payload: { type: 'agent_message', message: 'I cannot tell.' } },
])

const pi = (role, content, more = {}) => ({ type: 'message', message: { role, content, ...more } })

export const PI = timed([
  { type: 'session', id: 'c', cwd: '/' },
  pi('user', [{ type: 'text', text: 'Is the disk full?' }]),
  pi('assistant', [{ type: 'thinking', thinking: 'Ask df.' }]),
  pi('assistant', [{ type: 'toolCall', id: 'call', name: 'sh', arguments: { run: 'df' } }]),
  pi('toolResult', [{ type: 'text', text: 'df: not found' }], { toolCallId: 'call', isError: true }),
  pi('assistant', [{ type: 'text', text: 'I cannot tell.' }]),
  pi('assistant', [], { stopReason: 'error', errorMessage: 'Overloaded' }),
])

export const asRecords = (log) => log.map((payload) => ({ type: 'RECORD', payload }))
export const asClaudeEntries = (log) => log.map((entry) => ({ type: 'CLAUDE_ENTRY', serverOnly: { entry } }))
export const asOpenAiItems = (...items) => items.map((item) => ({ type: 'OPENAI_ITEM', serverOnly: { item } }))

const agUi = (type, fields) => ({ type: 'AGUI_EVENT', event: { type, ...fields } })
const asked = { id: 'u1', role: 'user', content: 'Is the disk full?' }

export const COPILOTKIT = [
  { type: 'AGUI_RUN_OPENED', input: { runId: 'r1', messages: [asked] } },
  agUi('RUN_STARTED', { input: { messages: [asked] } }),
  agUi('TOOL_CALL_START', { toolCallId: 'call', toolCallName: 'sh', parentMessageId: 'a1' }),
  agUi('TOOL_CALL_ARGS', { toolCallId: 'call', delta: '{}' }),
  agUi('TOOL_CALL_END', { toolCallId: 'call' }),
  { type: 'AGUI_RUN_CLOSED', reason: 'ended' },
  {
    type: 'AGUI_RUN_OPENED',
    input: { runId: 'r2', messages: [{ id: 't1', role: 'tool', toolCallId: 'call', content: '9%' }] },
  },
  agUi('MESSAGES_SNAPSHOT', { messages: [asked, { id: 'a1', role: 'assistant', content: 'Repeated' }] }),
  agUi('TEXT_MESSAGE_START', { messageId: 'a2' }),
  agUi('TEXT_MESSAGE_CONTENT', { messageId: 'a2', delta: 'No, ' }),
  agUi('TEXT_MESSAGE_CONTENT', { messageId: 'a2', delta: 'it' }),
  agUi('RUN_ERROR', { message: 'Overloaded' }),
  { type: 'AGUI_RUN_CLOSED', reason: 'ended' },
]

export const OPENAI = [
  ...asOpenAiItems(
    { role: 'user', content: 'Is the disk full?' },
    { type: 'function_call', callId: 'call', name: 'sh', arguments: '{}' },
    {
      type: 'function_call_result',
      callId: 'call',
      name: 'sh',
      status: 'completed',
      output: { type: 'text', text: '9%' },
    },
    { type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text: 'No.' }] },
  ),
  { type: 'OPENAI_ITEMS_REMOVED', span: 2 },
]
