import { writeFileSync } from 'node:fs'
import { Session } from 'node:inspector/promises'
import { inspect } from 'node:util'
import type { Message } from './side.js'
import { sum } from './timing.js'

const inspector = new Session()
let api: Record<string, (...args: unknown[]) => unknown>

const STEPS: Record<Message['step'], (...args: any[]) => unknown> = {
  async open(module: string, config: unknown) {
    api = await (await import(module)).open(config)
  },

  call: (name: string, ...args: unknown[]) => api[name]!(...args),

  async startProfile() {
    inspector.connect()
    await inspector.post('Profiler.enable')
    await inspector.post('Profiler.setSamplingInterval', { interval: 250 })
    await inspector.post('Profiler.start')
  },

  async stopProfile(file: string) {
    const { profile } = await inspector.post('Profiler.stop')
    inspector.disconnect()
    writeFileSync(file, JSON.stringify(profile))
    const hits = new Map<string, number>()
    for (const { callFrame, hitCount = 0 } of profile.nodes) {
      const name = `${callFrame.functionName} ${callFrame.url.split('/').slice(-3).join('/')}:${callFrame.lineNumber + 1}`
      hits.set(name, (hits.get(name) ?? 0) + hitCount)
    }
    const total = sum([...hits.values()])
    const top = [...hits].sort(([, a], [, b]) => b - a).slice(0, 25)
    return [file, ...top.map(([name, count]) => `${((100 * count) / total).toFixed(1).padStart(6)}%  ${name}`)].join(
      '\n',
    )
  },
}

async function answer({ step, args }: Message): Promise<void> {
  try {
    process.send!({ result: await STEPS[step](...args) })
  } catch (error) {
    process.send!({ error: inspect(error) })
  }
}

process.on('message', (message: Message) => void answer(message))
process.on('disconnect', () => process.exit())
