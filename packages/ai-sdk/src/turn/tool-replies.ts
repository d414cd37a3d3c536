import { equalJson } from '@journal/core/layer'
import { ForbiddenError } from '@journal/http'
import { type Chunk, isToolPart, toolNameOf, type UIPart } from '../codec/chunk.js'
import { CUT_OFF } from '../codec/open-parts.js'
import { ChatChangedError } from '../errors.js'
import type { ClaimedPart } from './submission.js'

/** What a browser may add to an assistant's message: decisions that were asked of it, and its own tools' results. */
export function toolReplies(stored: UIPart[], claimed: ClaimedPart[], clientTools: readonly string[]): Chunk[] {
  // Where a call id comes again, the latest call is the one that can be open.
  const claims = new Map(claimed.map((claim) => [claim.toolCallId, claim]))
  const calls = new Map(stored.filter(isToolPart).map((call) => [call.toolCallId, call]))
  return [...calls.values()].flatMap((call) => {
    const claim = claims.get(call.toolCallId)
    return claim ? repliesTo(call, claim, clientTools) : []
  })
}

/** The first result stands, and the model must not answer from one that the page no longer shows. */
export function assertSameResults(shown: UIPart[], claimed: ClaimedPart[], clientTools: readonly string[]): void {
  // A step that failed before it said anything leaves only its start.
  const said = shown.slice(0, shown.findLastIndex(({ type }) => type !== 'step-start') + 1)
  const lastStep = said.slice(said.findLastIndex(({ type }) => type === 'step-start') + 1)
  const claims = new Map(claimed.map((claim) => [claim.toolCallId, claim]))
  for (const call of lastStep.filter(isToolPart)) {
    const claim = claims.get(call.toolCallId)
    if (!claim || !hasResult(claim) || !hasResult(call) || !clientTools.includes(toolNameOf(call))) continue
    if (call.state !== claim.state || !equalJson(claim.output ?? null, call.output ?? null))
      throw new ChatChangedError()
  }
}

function hasResult({ state, errorText }: UIPart | ClaimedPart): boolean {
  return state === 'output-available' || (state === 'output-error' && errorText !== CUT_OFF)
}

function repliesTo(call: UIPart, claim: ClaimedPart, clientTools: readonly string[]) {
  const { state, approval, output, errorText } = claim
  const replies: Chunk[] = []
  const { toolCallId } = call
  const isAsked = call.state === 'approval-requested'
  if (approval?.approved !== undefined) {
    const { id: approvalId, approved, reason } = approval
    if (approvalId !== call.approval?.id || (!isAsked && approved !== call.approval.approved)) {
      throw new ChatChangedError()
    }
    if (isAsked) replies.push({ type: 'tool-approval-response', approvalId, approved, reason })
  }
  if (call.state.startsWith('output-')) {
    if (state === 'approval-responded') throw new ChatChangedError()
    return replies
  }
  if (!hasResult(claim)) return replies

  const name = toolNameOf(call)
  if (!clientTools.includes(name) || call.providerExecuted) {
    throw new ForbiddenError(`A browser may not give the result of ${name}. If it runs there, add it to clientTools.`)
  }
  const isApproved = !call.approval || (isAsked ? approval : call.approval)?.approved === true
  if (!isApproved || call.state === 'input-streaming') throw new ChatChangedError()
  replies.push(
    state === 'output-error'
      ? { type: 'tool-output-error', toolCallId, errorText: errorText ?? '' }
      : { type: 'tool-output-available', toolCallId, output: output ?? null },
  )
  return replies
}
