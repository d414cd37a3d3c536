import { writeFileSync } from 'node:fs'
import { Session } from 'node:inspector/promises'

/** Writes a profile of `work` that DevTools can open, and describes where the time went. */
export async function profile(work, file) {
  const session = new Session()
  session.connect()
  await session.post('Profiler.enable')
  await session.post('Profiler.setSamplingInterval', { interval: 250 })
  await session.post('Profiler.start')
  const sample = await work()
  const { profile: recorded } = await session.post('Profiler.stop')
  session.disconnect()
  writeFileSync(file, JSON.stringify(recorded))
  return { sample, hottest: hottest(recorded) }
}

function hottest({ nodes }) {
  const hits = new Map()
  let total = 0
  for (const { callFrame, hitCount = 0 } of nodes) {
    const source = callFrame.url && `${callFrame.url.split('/').slice(-3).join('/')}:${callFrame.lineNumber + 1}`
    const name = `${callFrame.functionName || '(anonymous)'} ${source}`
    hits.set(name, (hits.get(name) ?? 0) + hitCount)
    total += hitCount
  }
  const top = [...hits].sort(([, a], [, b]) => b - a).slice(0, 25)
  return top.map(([name, count]) => `${((100 * count) / total).toFixed(1).padStart(6)}%  ${name}`).join('\n')
}
