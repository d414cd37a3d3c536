import { createChatHandler } from '@journal/ai-sdk'
import { convertToModelMessages, stepCountIs, streamText } from 'ai'
import { after } from 'next/server'
import { userJournal } from '../../../../lib/journal'
import { model, tools } from '../../../../lib/model'

const chat = createChatHandler(userJournal, {
  // Every chat in a user's namespace is that user's own.
  authorize: () => true,
  waitUntil: after,
  // Short, so that you need not wait long after killing the server.
  leaseMs: 10_000,
  answer: async ({ messages, signal, recordUsage }) =>
    streamText({
      model,
      tools,
      messages: await convertToModelMessages(messages),
      stopWhen: stepCountIs(5),
      abortSignal: signal,
      // This also counts a call that is stopped while its tools run.
      onLanguageModelCallEnd: recordUsage,
    }),
})

export { chat as DELETE, chat as GET, chat as POST }
