import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'

/** What the module of a side exports as `open`. It gives the functions that the suite can call. */
export type Open = (config: any) => object
type Api<Opener extends Open> = Awaited<ReturnType<Opener>>
type Method<Opener extends Open, Name extends keyof Api<Opener>> = Extract<Api<Opener>[Name], (...args: any) => unknown>

export interface SideOptions {
  heapMb?: number
  /** A call that takes longer ends the process. */
  timeoutMs?: number
}

export interface Message {
  step: 'open' | 'call' | 'startProfile' | 'stopProfile'
  args: unknown[]
}

let profiles = 0

/** One side of a comparison, in a process of its own, so that no one pays for another's garbage, timers or code. */
export class Side<Opener extends Open = Open> {
  readonly name: string
  readonly #child: ChildProcess
  readonly #closed: Promise<unknown>
  readonly #opening: unknown[]
  readonly #timeoutMs: number
  #stderr = ''

  constructor(module: URL, config: { name: string }, { heapMb, timeoutMs = 120_000 }: SideOptions = {}) {
    this.name = config.name
    this.#opening = [module.href, config]
    this.#timeoutMs = timeoutMs
    this.#child = fork(new URL('side-process.js', import.meta.url), {
      execArgv: ['--expose-gc', '--no-warnings', ...(heapMb ? [`--max-old-space-size=${heapMb}`] : [])],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      serialization: 'advanced',
    })
    this.#child.stderr!.on('data', (text) => (this.#stderr = (this.#stderr + text).slice(0, 4000)))
    this.#closed = once(this.#child, 'close')
  }

  async ready(): Promise<this> {
    await this.#send('open', ...this.#opening)
    return this
  }

  /** One call at a time. */
  call<Name extends keyof Api<Opener>>(name: Name, ...args: Parameters<Method<Opener, Name>>) {
    return this.#send('call', name, ...args) as Promise<Awaited<ReturnType<Method<Opener, Name>>>>
  }

  /** Writes a profile that DevTools can open, and prints where the time went. */
  async profile(work: () => Promise<unknown>): Promise<void> {
    await this.#send('startProfile')
    await work()
    console.log(await this.#send('stopProfile', `bench-${++profiles}.cpuprofile`))
  }

  async stop(): Promise<void> {
    this.#child.kill('SIGKILL')
    await this.#closed
  }

  #send(step: Message['step'], ...args: unknown[]): Promise<unknown> {
    const timer = setTimeout(() => {
      this.#stderr = `It took over ${this.#timeoutMs} ms.`
      this.#child.kill('SIGKILL')
    }, this.#timeoutMs)
    return new Promise((resolve, reject) => {
      const fail = (reason: string) => reject(new Error(`${this.name}: ${reason}`))
      const died = () => fail(`Its process ended. ${this.#stderr}`)
      this.#closed.then(died, died)
      this.#child.once('message', ({ error, result }: { error?: string; result?: unknown }) =>
        error ? fail(error) : resolve(result),
      )
      this.#child.send({ step, args }, (error) => error && died())
    }).finally(() => clearTimeout(timer))
  }
}
