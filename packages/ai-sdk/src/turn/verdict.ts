import { onAbort } from '@journal/core/layer'
import { WAIT_MS } from '../wire.js'

/** What a request waits for: `answer` gives its stream or refuses the turn, the run ends, or the time is up. */
export class Verdict {
  /** Resolves with the refusal, if there is one. */
  readonly given: Promise<Response | undefined>
  readonly #timer: ReturnType<typeof setTimeout>
  #give: ((refusal?: Promise<Response | undefined>) => void) | undefined

  constructor(runEnded: AbortSignal) {
    this.given = new Promise((resolve) => (this.#give = resolve))
    this.#timer = setTimeout(this.accept, WAIT_MS)
    if (runEnded.aborted) this.accept()
    else onAbort(runEnded, this.accept)
  }

  readonly accept = (): void => this.#settle(undefined)

  /** Once the client has its stream, its message looks sent, and so must stay. */
  async refuse(refusal: Response, takeBack: () => Promise<boolean>): Promise<void> {
    if (!this.#give) return
    const takenBack = takeBack()
    this.#settle(takenBack.then((isTakenBack) => (isTakenBack ? refusal : undefined)).catch(() => undefined))
    await takenBack
  }

  #settle(refusal: Promise<Response | undefined> | undefined): void {
    clearTimeout(this.#timer)
    this.#give?.(refusal)
    this.#give = undefined
  }
}
