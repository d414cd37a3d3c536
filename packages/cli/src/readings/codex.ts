// The rollout files in ~/.codex/sessions.
import { readOpenAiItem } from './openai.js'
import { isText, note, type Step, type Steps } from './step.js'

/** These repeat an item for the display, or count tokens and turns. */
const BOOKKEEPING =
  /^(user_message|agent_message|agent_reasoning.*|token_count|context_compacted|(task|turn|item)_(started|completed?)|.*_(begin|end))$/
/** The head of a command's output, in either of the forms that Codex gives it to the model. */
const EXIT_CODE = /^(?:Exit code: |(?:Chunk ID: .*\n)?Wall time: .*\nProcess exited with code )(-?\d+)\n/

export function readCodexRecord({ type, timestamp, payload }: any): Steps {
  if (!isText(timestamp) || typeof payload !== 'object' || payload === null) return undefined
  switch (type) {
    case 'session_meta':
    case 'turn_context':
      return []
    case 'compacted':
      return [note('compaction', 'Compacted', payload.message)]
    case 'response_item':
      return payload.type === 'ghost_snapshot' ? [] : readOpenAiItem(payload)?.map(withExitCode)
    case 'event_msg':
      if (payload.type === 'error') return [note('bad', 'Error', payload.message)]
      if (payload.type === 'turn_aborted') return [note('plain', 'Turn aborted', payload.reason)]
      return isText(payload.type) && BOOKKEEPING.test(payload.type) ? [] : undefined
  }
  return undefined
}

/** Only its output tells that a command failed. */
function withExitCode(step: Step): Step {
  if (step.kind !== 'result' || !isText(step.output)) return step
  const { output, exitCode } = unwrapped(step.output) ?? {
    output: step.output,
    exitCode: EXIT_CODE.exec(step.output)?.[1],
  }
  return { ...step, output, isError: step.isError || Number(exitCode ?? 0) !== 0 }
}

function unwrapped(json: string): { output: string; exitCode: number } | undefined {
  if (!json.startsWith('{"output":')) return undefined
  try {
    const { output, metadata } = JSON.parse(json)
    return isText(output) && typeof metadata?.exit_code === 'number'
      ? { output, exitCode: metadata.exit_code }
      : undefined
  } catch {
    return undefined
  }
}
