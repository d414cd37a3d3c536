// Every operation with a definite outcome says where the head stood, which fixes its place in the order. What is left
// to search for is which writes of unknown outcome fill the gaps.
import { type Cursor, formatCursor } from '@journal/core'
import { Mismatch } from '../harness/expect.js'
import { at } from '../harness/samples.js'
import { describeOperation, type Operation } from './operation.js'

interface Placed {
  readonly operation: Operation
  /** The head just before it took effect. */
  readonly before: Cursor
}

/** The thread after some prefix of the order. */
interface State {
  readonly generation: number
  readonly texts: readonly string[]
  /** The operation of the prefix that started last. Whatever had ended by then must be in the prefix too. */
  readonly latest: Operation | undefined
}

/** Throws unless one order of the operations respects real time and gives every outcome, an unknown write being optional. */
export function assertLinearizable(operations: readonly Operation[]): void {
  const order = operations.flatMap(place).sort(inOrder)
  const unknown = operations.filter(({ kind, outcome }) => outcome.kind === 'unknown' && kind !== 'read')
  const origin = Math.min(...operations.map(({ start }) => start))
  const describe = (operation: Operation) => describeOperation(operation, origin)
  const longestReads = new Map(
    order.flatMap(({ operation: { outcome } }) =>
      outcome.kind === 'saw' ? [[outcome.head.generation, outcome.texts]] : [],
    ),
  )
  const deadEnds = new Set<string>()
  let furthest = { index: -1, problem: '' }

  function search(index: number, state: State, unused: readonly Operation[]): boolean {
    const next = order[index]
    if (!next) return true
    const gap = compare(next.before, headOf(state))
    if (gap > 0) {
      // Where no read has looked, the order of unknown writes makes no difference.
      const position = JSON.stringify([index, headOf(state), unused.map((one) => unknown.indexOf(one))])
      if (deadEnds.has(position)) return false
      deadEnds.add(position)
      for (const write of unused.filter(({ expected }) => !expected || compare(expected, headOf(state)) === 0)) {
        const after = apply(state, write)
        const rest = unused.filter((other) => other !== write)
        const seen = longestReads.get(after.generation) ?? []
        const agrees = after.texts.every((text, offset) => text === (seen[offset] ?? text))
        if (agrees && compare(headOf(after), next.before) <= 0 && search(index, after, rest)) return true
      }
    }
    const problem = gap === 0 ? objection(state, next.operation, describe) : misplacement(state, next)
    if (!problem) return search(index + 1, apply(state, next.operation), unused)
    if (index > furthest.index) furthest = { index, problem }
    return false
  }

  if (search(0, { generation: 1, texts: [], latest: undefined }, unknown)) return
  const nearby = order.slice(Math.max(0, furthest.index - 5), furthest.index + 1).map(({ operation }) => operation)
  const lines = [
    'No order of the calls explains their outcomes. By position:',
    ...nearby.map((one) => `  ${describe(one)}`),
  ]
  lines.push(`The last of these ${furthest.problem}`)
  if (unknown.length > 0) lines.push('Writes that may have committed:', ...unknown.map((one) => `  ${describe(one)}`))
  throw new Mismatch(lines.join('\n'))
}

function place(operation: Operation): Placed[] {
  const { outcome, expected, texts } = operation
  if (!('head' in outcome)) return []
  if (outcome.kind !== 'committed') return [{ operation, before: outcome.head }]
  return [{ operation, before: expected ?? at(outcome.head.generation, outcome.head.sequenceNumber - texts.length) }]
}

/** At one position, those that only looked come before the write that moved it. */
function inOrder(a: Placed, b: Placed): number {
  const writes = ({ operation }: Placed) => Number(operation.outcome.kind === 'committed')
  return compare(a.before, b.before) || writes(a) - writes(b) || a.operation.start - b.operation.start
}

function apply(state: State, operation: Operation): State {
  const { kind, texts, outcome, start } = operation
  const latest = state.latest && state.latest.start > start ? state.latest : operation
  if (outcome.kind === 'saw' || outcome.kind === 'conflict') return { ...state, latest }
  if (kind === 'append') return { generation: state.generation, texts: [...state.texts, ...texts], latest }
  return { generation: state.generation + 1, texts, latest }
}

function misplacement(state: State, { before }: Placed): string {
  const reason =
    compare(before, headOf(state)) < 0
      ? 'a position was used twice, or a write was seen in part'
      : 'no whole write fills the gap'
  return `found the head at ${formatCursor(before)}, but the calls before it lead to ${formatCursor(headOf(state))}: ${reason}.`
}

function objection(state: State, operation: Operation, describe: (other: Operation) => string): string | undefined {
  const { outcome, expected, end = Infinity } = operation
  if (state.latest && end < state.latest.start) {
    return `had ended before this call began, which yet comes earlier by position:\n  ${describe(state.latest)}`
  }
  if (outcome.kind === 'conflict' && compare(expected!, outcome.head) === 0)
    return 'conflicted with the head it expected.'
  if (outcome.kind === 'committed' && compare(outcome.head, headOf(apply(state, operation))) !== 0) {
    return 'committed although the head was not the one expected.'
  }
  if (outcome.kind !== 'saw' || outcome.texts.join() === state.texts.join()) return undefined
  const index = outcome.texts.concat('').findIndex((text, position) => text !== state.texts[position])
  return `saw ${outcome.texts[index] ?? 'nothing'} as event ${index + 1}, where ${state.texts[index] ?? 'nothing'} was written.`
}

function headOf({ generation, texts }: State): Cursor {
  return at(generation, texts.length)
}

function compare(a: Cursor, b: Cursor): number {
  return a.generation - b.generation || a.sequenceNumber - b.sequenceNumber
}
