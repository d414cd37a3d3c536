import { createChatHandler } from '@journal/ai-sdk'
import type { Journal } from '@journal/core'
import { type LanguageModel, streamText, ToolLoopAgent } from 'ai'
import * as z from 'zod'

const events = { RATING: z.object({ stars: z.number() }) }
declare const journal: Journal<typeof events>
declare const untyped: Journal
declare const model: LanguageModel
declare function ownsChat(chatId: string): boolean

createChatHandler(journal, {
  authorize: ({ sessionId }) => ownsChat(sessionId),
  async answer({ thread, recordUsage }) {
    await thread.append([{ type: 'RATING', stars: 5 }])
    // @ts-expect-error The registry says that it is a number.
    await thread.append([{ type: 'RATING', stars: 'five' }])
    return streamText({ model, prompt: '', onStepFinish: recordUsage, onLanguageModelCallEnd: recordUsage })
  },
})

createChatHandler(async () => journal, {
  authorize: () => true,
  // @ts-expect-error The registry has no such type.
  admit: ({ thread }) => void thread.append([{ type: 'NOTE' }]),
  answer: () => new ToolLoopAgent({ model }).stream({ prompt: '' }),
})

createChatHandler(untyped, {
  authorize: () => true,
  admit: ({ thread }) => void thread.append([{ type: 'NOTE' }]),
  answer: () => streamText({ model, prompt: '' }).toUIMessageStream(),
})
