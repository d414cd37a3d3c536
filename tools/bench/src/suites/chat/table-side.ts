// What a chat is measured against: a messages table, with one row of JSON a message, on each backend's own driver.
import { appendFile, readFile } from 'node:fs/promises'
import type { UIMessage } from 'ai'
import type { DurableStoreName, Place } from '../../harness/backend.js'
import { durationOf, typicalMs } from '../../harness/timing.js'

interface MessagesTable {
  /** Called once, on empty storage. */
  add(chatId: string, messages: UIMessage[]): Promise<unknown>
  load(chatId: string): Promise<UIMessage[]>
}

const parse = (json: string): UIMessage => JSON.parse(json)
const toLines = (messages: UIMessage[]) => messages.map((message) => `${JSON.stringify(message)}\n`).join('')
const fromLines = (text: string) => text.split('\n').slice(0, -1).map(parse)

/** Each loads its driver, and gives the function that connects. */
const TABLES: Record<DurableStoreName, (place: Place) => Promise<() => Promise<MessagesTable>>> = {
  async file({ path }) {
    return async () => ({
      add: (chatId, messages) => appendFile(`${path}-${chatId}`, toLines(messages), { flush: true }),
      load: async (chatId) => fromLines(await readFile(`${path}-${chatId}`, 'utf8')),
    })
  },

  async sqlite({ path }) {
    const { default: Database } = await import('better-sqlite3')
    return async () => {
      const database = new Database(path)
      const select = 'SELECT json FROM messages WHERE chat = ? ORDER BY id'
      return {
        async add(chatId, messages) {
          database.exec(`PRAGMA journal_mode = WAL; CREATE TABLE messages (id INTEGER PRIMARY KEY, chat, json);
            CREATE INDEX by_chat ON messages (chat)`)
          const insert = database.prepare('INSERT INTO messages (chat, json) VALUES (?, ?)')
          for (const message of messages) insert.run(chatId, JSON.stringify(message))
          database.close()
        },
        load: async (chatId) => database.prepare<[string], string>(select).pluck().all(chatId).map(parse),
      }
    }
  },

  async postgres({ url }) {
    const pool = new (await import('pg')).default.Pool({ connectionString: url })
    return async () => ({
      async add(chatId, messages) {
        await pool.query('CREATE TABLE messages (chat text, id serial, json text, PRIMARY KEY (chat, id))')
        const rows = messages.map((message) => JSON.stringify(message))
        await pool.query('INSERT INTO messages (chat, json) SELECT $1, unnest($2::text[])', [chatId, rows])
      },
      async load(chatId) {
        const select = 'SELECT json FROM messages WHERE chat = $1 ORDER BY id'
        return (await pool.query<{ json: string }>(select, [chatId])).rows.map(({ json }) => parse(json))
      },
    })
  },

  async redis({ url, prefix }) {
    const client = new (await import('ioredis')).Redis(url, { keyPrefix: prefix, lazyConnect: true })
    return async () => ({
      add: (chatId, messages) => client.rpush(chatId, ...messages.map((message) => JSON.stringify(message))),
      load: async (chatId) => (await client.lrange(chatId, '0', '-1')).map(parse),
    })
  },

  /** One object for the whole chat, since one for each message would be slower to load. */
  async s3({ url, bucket: Bucket }) {
    const [{ S3 }, { s3Config }] = await Promise.all([import('@aws-sdk/client-s3'), import('@journal/testkit')])
    return async () => {
      const client = new S3(s3Config(url))
      return {
        add: (Key, messages) => client.putObject({ Bucket, Key, Body: toLines(messages) }),
        load: async (Key) => fromLines(await (await client.getObject({ Bucket, Key })).Body!.transformToString()),
      }
    }
  },
}

export async function open({ place }: { name: string; place: Place }) {
  const connect = await TABLES[place.kind as DurableStoreName](place)
  let table: MessagesTable | undefined
  const load = async () => (table ??= await connect()).load('chat')
  return {
    add: async (messages: UIMessage[]) => (await connect()).add('chat', messages).then(() => {}),
    firstLoad: () => durationOf(load),
    load: (ms: number) => typicalMs(ms, load),
  }
}
