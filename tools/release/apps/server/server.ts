import { fileStore } from '@journal/file'
import { Journal } from '@journal/memory'
import { sqliteStore } from '@journal/sqlite'
import { chat } from './chat.ts'
import { STORES } from './stores.ts'

const stores = { ...STORES, file: () => fileStore('journal'), sqlite: () => sqliteStore('journal.db') }
const journals = new Map(Object.entries(stores).map(([kind, store]) => [`/${kind}`, new Journal(store())]))

export default {
  hostname: '127.0.0.1',
  fetch(request: Request) {
    const journal = journals.get(new URL(request.url).pathname)
    return journal ? chat(journal, request) : new Response()
  },
}
