import type { Journal } from '@journal/memory'

/**
 * Adds a message to the chat that the URL names, observes it, and says how many messages the chat had by then. With
 * `await`, it adds none and waits until the chat has that many.
 */
export async function chat(journal: Journal, request: Request): Promise<Response> {
  const query = new URL(request.url).searchParams
  const thread = journal.thread({ sessionId: query.get('chat')!, threadId: 'main' })
  const id = crypto.randomUUID()

  async function count(): Promise<number | undefined> {
    let seen = 0
    for await (const { events } of thread.observe()) {
      for (const { payload } of events) if (++seen === Number(query.get('await')) || payload === id) return seen
    }
  }

  try {
    const [messages] = await Promise.all([
      count(),
      query.has('await') || thread.append([{ type: 'message', payload: id }]),
    ])
    return Response.json({ messages })
  } catch (error) {
    return Response.json({ error: String(error) })
  }
}
