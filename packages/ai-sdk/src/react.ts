'use client'

import { Chat, type UseChatHelpers, useChat } from '@ai-sdk/react'
import { checkOptions } from '@journal/core/layer'
import type { ChatInit, UIMessage } from 'ai'
import { useEffect, useMemo, useRef, useSyncExternalStore } from 'react'
import type { ApiOptions } from './client/chat-api.js'
import { JournalChat } from './client/journal-chat.js'
import type { PageState } from './client/state.js'

export type { Versions } from './wire.js'
export type { ApiOptions, PageState }

const CALLBACKS = ['onToolCall', 'onData', 'onFinish', 'onError', 'sendAutomaticallyWhen'] as const
const SCHEMAS = ['messageMetadataSchema', 'dataPartSchemas'] as const

/** The callbacks of `useChat` run only in the tab that asked for the answer, and not after a reload, so a client tool runs once. */
export interface UseJournalChatOptions<Message extends UIMessage = UIMessage>
  extends ApiOptions,
    Pick<
      ChatInit<Message>,
      | 'onToolCall'
      | 'onData'
      | 'onFinish'
      | 'onError'
      | 'sendAutomaticallyWhen'
      | 'messageMetadataSchema'
      | 'dataPartSchemas'
    > {
  /** How many messages are loaded at a time. Default 50. */
  pageSize?: number | undefined
}

/** `status` is `'streaming'` during any tab's answer. An `error` of the connection goes when that is back. */
export interface UseJournalChatHelpers<Message extends UIMessage = UIMessage>
  extends Pick<
      UseChatHelpers<Message>,
      | 'id'
      | 'messages'
      | 'status'
      | 'error'
      | 'sendMessage'
      | 'regenerate'
      | 'addToolOutput'
      | 'addToolApprovalResponse'
    >,
    PageState {
  /** Ends the answer on the server, whichever tab asked for it. If it cannot, `error` says why. */
  stop: () => Promise<void>
  /** Sends the unsent messages, or repeats the edit, regeneration or decision that failed. */
  retry: () => Promise<void>
  /** Takes an unsent message off the page. */
  discard: (messageId: string) => void
  /** Puts the page before in front of `messages`. */
  loadEarlier: () => Promise<void>
  /** Brings back a version and the turns that followed it, in every tab and for the model. It appends their events again. */
  switchVersion: (messageId: string, index: number) => Promise<void>
}

/**
 * `useChat` for a chat of `createChatHandler`. It loads the chat, and keeps it equal to the store in every tab.
 * @example no-run
 * import { useJournalChat } from '@journal/ai-sdk/react'
 *
 * export function useSupportChat(id: string) {
 *   const { messages, status, sendMessage, stop } = useJournalChat({ id })
 *   return { messages, isBusy: status === 'streaming', ask: (text: string) => sendMessage({ text }), stop }
 * }
 */
export function useJournalChat<Message extends UIMessage = UIMessage>(
  options: UseJournalChatOptions<Message>,
): UseJournalChatHelpers<Message> {
  const { id, api, pageSize } = checkOptions(options, ['id', 'api', 'fetch', 'pageSize', ...CALLBACKS, ...SCHEMAS])
  const latest = useRef<UseJournalChatOptions<any>>(options)
  latest.current = options
  const journalChat = useMemo(() => {
    const request: ApiOptions['fetch'] = (url, init) => (latest.current.fetch ?? fetch)(url, init)
    const sendAutomaticallyWhen = (chat: any) => latest.current.sendAutomaticallyWhen?.(chat) ?? false
    return new JournalChat({ id: id!, api, pageSize, fetch: request, sendAutomaticallyWhen }, (init) => {
      const { messageMetadataSchema, dataPartSchemas } = latest.current
      return new Chat<any>({
        ...init,
        ...(messageMetadataSchema && { messageMetadataSchema }),
        ...(dataPartSchemas && { dataPartSchemas }),
        onToolCall: (call) => latest.current.onToolCall?.(call),
        onData: (part) => latest.current.onData?.(part),
        onError: (error) => latest.current.onError?.(error),
        onFinish: (ending) => (init.onFinish(), latest.current.onFinish?.(ending)),
      })
    })
  }, [id, api, pageSize])
  useEffect(() => journalChat.start(), [journalChat])

  const stateOf = () => journalChat.state
  const { answering, problem, ...state } = useSyncExternalStore(journalChat.subscribe, stateOf, stateOf)
  const chat = useChat<Message>({ chat: journalChat.chat })
  const { sendMessage, regenerate, stop, retry, discard, loadEarlier, switchVersion } = journalChat
  const { addToolOutput, addToolApprovalResponse } = journalChat
  return {
    ...state,
    id: chat.id,
    messages: chat.messages,
    status: answering && chat.status !== 'submitted' ? 'streaming' : chat.status,
    error: problem ?? chat.error,
    sendMessage: sendMessage as typeof chat.sendMessage,
    regenerate,
    addToolOutput: addToolOutput as typeof chat.addToolOutput,
    addToolApprovalResponse,
    stop,
    retry,
    discard,
    loadEarlier,
    switchVersion,
  }
}
