import type { Committed } from '@journal/core'
import { langgraphEvents } from '@journal/langgraph/stored'
import { readAgentEvent } from './agent.js'
import { readClaudeEntry } from './claude.js'
import { readCodexRecord } from './codex.js'
import { readAgUiEvent, readRunClosed, readRunOpened } from './copilotkit.js'
import { GraphReading, isGraphEvent } from './langgraph.js'
import { readOpenAiItem, readOpenAiRemoval } from './openai.js'
import { readPiRecord } from './pi.js'
import { isText, type Steps } from './step.js'

/** The types that keep all of their content under `serverOnly`. */
const PRIVATE_TYPES = new Set(['OPENAI_ITEM', 'CLAUDE_ENTRY', ...Object.keys(langgraphEvents)])
/** Without a zone, a time would depend on who reads it. */
const ZONED_TIME = /^\d{4}-\d\d-\d\d[T ].*(Z|[+-]\d\d:?\d\d)$/

export function isHidden(event: Committed): boolean {
  return event.serverOnly === undefined && PRIVATE_TYPES.has(event.type)
}

/**
 * Gives a function that tells what each event of one thread does to its conversation. It can start anywhere, though a graph's
 * thread is exact only from its first event.
 */
export function threadReading(): (event: Committed) => Steps {
  let graph: GraphReading | undefined
  return (event) => {
    graph ??= new GraphReading({ lacksStart: event.threadSequenceNumber > 1 })
    return isGraphEvent(event) ? graph.read(event) : stepsOf(event)
  }
}

function stepsOf(event: Committed): Steps {
  switch (event.type) {
    case 'RECORD':
      return readRecord(event.payload)
    case 'CLAUDE_ENTRY':
      return readClaudeEntry(event.serverOnly?.entry)
    case 'OPENAI_ITEM':
      return readOpenAiItem(event.serverOnly?.item)
    case 'OPENAI_ITEMS_REMOVED':
      return readOpenAiRemoval(event.span)
    case 'OPENAI_TRANSACTION':
      return []
    case 'AGUI_RUN_OPENED':
      return readRunOpened(event)
    case 'AGUI_EVENT':
      return readAgUiEvent(event.event)
    case 'AGUI_RUN_CLOSED':
      return readRunClosed(event)
    default:
      return readAgentEvent(event)
  }
}

function readRecord(record: any): Steps {
  return isText(record?.type) ? (readClaudeEntry(record) ?? readCodexRecord(record) ?? readPiRecord(record)) : undefined
}

/** When it happened, which for a record of a log is not when it was stored. */
export function timeOf(event: Committed): number {
  const record = event.type === 'RECORD' ? event.payload : event.type === 'CLAUDE_ENTRY' && event.serverOnly?.entry
  const time = record?.timestamp
  return (isText(time) && ZONED_TIME.test(time) && Date.parse(time)) || event.committedAt
}
