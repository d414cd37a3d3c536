import { InvalidArgumentError } from '@journal/core'
import { withTimeout } from '@journal/core/layer'
import { WorkflowError } from './errors.js'

/**
 * What an authority is asked to allow.
 *
 * | `action` | Calls |
 * | --- | --- |
 * | `join`, `fork`, `restart`, `end`, `append`, `delete`, `present`, `acknowledge` | The call of that name |
 * | `send` | `send`, and each message that goes with an acknowledgement |
 * | `claim` | `claim`, `renew`, `release` |
 * | `read` | `replay`, `subscribe`, `participants`, `message` |
 * | `read-private` | `includePrivate`, `provider`, and a remote tool's result |
 * | `write-material` | `putMaterial` |
 * | `read-material`, `read-cache` | `readMaterial` and `references`. An SDK cache needs both actions. |
 * | `record-usage`, `correct-usage` | `recordUsage`, `correctUsage` |
 * | `read-usage` | The `price` in their results, totals, budgets and reconciliation |
 * | `record-fact`, `read-facts` | `recordFact`, `facts` |
 *
 * For another participant's result, and for what a fork inherits, `read-private` is also asked with the owner as
 * `participantId`.
 */
export type Action =
  | 'join'
  | 'fork'
  | 'restart'
  | 'end'
  | 'append'
  | 'read'
  | 'read-private'
  | 'delete'
  | 'send'
  | 'claim'
  | 'present'
  | 'acknowledge'
  | 'write-material'
  | 'read-material'
  | 'read-cache'
  | 'record-usage'
  | 'correct-usage'
  | 'read-usage'
  | 'record-fact'
  | 'read-facts'

export interface Access {
  action: Action
  /** The participant that acts, or whose history is read. Absent for the whole workflow. */
  participantId?: string | undefined
  /** The other party, if any: a message's recipient, a fork's source, or the owner of material that was found. */
  otherParticipantId?: string | undefined
}

export interface AuthorityRequest<Actor> extends Access {
  actor: Actor
  projectId: string
  /** Absent for a project's facts. */
  workflowId?: string | undefined
}

/** Only `true` allows. It may read the workflow, but must not wait for a write to it. */
export type Authority<Actor> = (request: AuthorityRequest<Actor>) => boolean | Promise<boolean>

export type Authorize = (access: Access) => Promise<void>

const silence = () => new WorkflowError('FORBIDDEN', 'The authority gave no answer in timeoutMs. Try again.')

export function authorizer<Actor>(
  { authority, timeoutMs }: { authority: Authority<Actor>; timeoutMs: number },
  subject: Omit<AuthorityRequest<Actor>, keyof Access>,
): Authorize {
  // An authority would find it equal to the absent participantId, and show a stranger the whole workflow.
  if (subject.actor === undefined) throw new InvalidArgumentError('The actor is undefined. Say who is calling.')
  return async (access) => {
    const answer = authority({ ...subject, ...access })
    // Calls share commits, so one answer that never came would hold up all the others.
    if (answer === true || (await withTimeout(timeoutMs, answer, silence)) === true) return
    throw new WorkflowError('FORBIDDEN', `The authority did not allow "${access.action}". Check the actor's rights.`)
  }
}
