import { Journal } from '@journal/memory'
import { chat } from './chat'
import { STORES } from './stores'

type Kind = keyof typeof STORES

interface Bindings {
  CHATS: { getByName(name: string): { fetch(request: Request): Promise<Response> } }
}

const forEachKind = <Value>(make: (kind: Kind) => Value) =>
  Object.fromEntries(Object.keys(STORES).map((kind) => [kind, make(kind as Kind)])) as Record<Kind, Value>
const sharedStores = forEachKind((kind) => STORES[kind]())
const sharedJournals = forEachKind((kind) => new Journal(STORES[kind]()))

const routeOf = ({ url }: Request) => new URL(url).pathname.split('/').slice(1) as [owner: string, kind?: Kind]

export class Chats {
  #journal: Journal | undefined

  fetch(request: Request): Promise<Response> {
    return chat((this.#journal ??= new Journal(STORES[routeOf(request)[1]!]())), request)
  }
}

export default {
  async fetch(request: Request, { CHATS }: Bindings): Promise<Response> {
    const [owner, kind] = routeOf(request)
    if (!kind) return new Response()
    if (owner === 'durable-object') return CHATS.getByName(kind).fetch(request)
    if (owner === 'shared-journal') return chat(sharedJournals[kind], request)
    await using journal = new Journal(owner === 'shared-store' ? sharedStores[kind] : STORES[kind]())
    return await chat(journal, request)
  },
}
