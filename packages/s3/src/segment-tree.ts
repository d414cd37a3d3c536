import { jsonBlock, PREAMBLE } from './blocks.js'
import { LostObject } from './failure.js'
import type { Folder } from './folder.js'

/** At level 0, a segment: an object of frames, whose text has that `size`. Above it, a page that lists nodes of the level below. */
export type Node = readonly [name: string, level: number, first: number, count: number, bytes: number, size?: number]

const FAN_OUT = 32

/** Moves full levels into pages, so that a head's list grows with the logarithm of the thread. The newest node stays. */
export async function pageOut(folder: Folder, nodes: readonly Node[]): Promise<readonly Node[]> {
  const start = nodes.findIndex(([, level], index) => nodes[index + FAN_OUT]?.[1] === level)
  if (start < 0) return nodes
  const [, level, first] = nodes[start]!
  const page = jsonBlock(nodes.slice(start, start + FAN_OUT))
  const name = await folder.upload([PREAMBLE, page])
  const node: Node = [name, level + 1, first, nodes[start + FAN_OUT]![2] - first, PREAMBLE.length + page.length]
  return pageOut(folder, nodes.toSpliced(start, FAN_OUT, node))
}

/** The segments that hold events `from` to `through`, in order. A page that is lost stands in for those it listed. */
export async function* segmentsIn(
  folder: Folder,
  nodes: readonly Node[],
  from: number,
  through: number,
): AsyncGenerator<Node> {
  for (const node of nodes) {
    const [, level, first, count] = node
    if (first > through) return
    if (first + count <= from) continue
    const children = level > 0 ? await childrenOf(folder, node) : undefined
    if (children) yield* segmentsIn(folder, children, from, through)
    else yield node
  }
}

async function childrenOf(folder: Folder, [name, , , , bytes]: Node): Promise<Node[] | undefined> {
  try {
    return JSON.parse((await folder.block(name, [PREAMBLE.length, bytes])).toString())
  } catch (error) {
    if (error instanceof LostObject) return undefined
    throw error
  }
}
