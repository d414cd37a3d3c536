// Every write is a function of its name, so any process can tell what a journal should hold.
import { noise, seededRandom } from './random.mjs'

export const SESSION = 'load'
export const REWRITTEN = { sessionId: SESSION, threadId: 'rewritten' }

const AWKWARD = 'é😀\0\u2028\ud800"\\\n'

/** One to five events. Half of the batches bring their own ids, and a few are larger than a frame. */
export function batchOf(writer, batch) {
  const random = seededRandom(`${writer}/${batch}`)
  const hasIds = random(2) === 0
  const longest = random(50) === 0 ? 40_000 : 200
  return Array.from({ length: 1 + random(5) }, (_, part) => {
    const name = `${writer}/${batch}/${part}`
    const text = AWKWARD + noise(name, random(longest))
    return { type: 'PART', writer, batch, part, text, ...(hasIds && { eventId: name }) }
  })
}

/** The whole content of the rewritten thread in a generation. Every fourth one comes of a delete. */
export function contentOf(generation) {
  if (generation === 1 || generation % 4 === 0) return []
  const batches = 1 + seededRandom(generation)(40)
  return Array.from({ length: batches }, (_, batch) => batchOf(`generation-${generation}`, batch)).flat()
}

/** The fields that the workload chose, without those that a commit adds. */
export const essenceOf = ({ type, writer, batch, part, text }) => ({ type, writer, batch, part, text })
