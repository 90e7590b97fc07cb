import { Component, type ReactNode } from 'react';
import { forgetReplies } from '@/lib/client/storage';
import { useConnection } from '@/lib/client/stores/connection';
import { ErrorPage } from './error-page';

interface Props {
  /** Going to another route clears the error. */
  resetKey: string;
  children: ReactNode;
}

interface State {
  failure: { error: unknown } | null;
  resetKey?: string;
}

/** The app's error phase. Only a reload can retry a chunk that failed, so that is how it is cleared. */
export class ErrorBoundary extends Component<Props, State> {
  override state: State = { failure: null };

  static getDerivedStateFromError(error: unknown): State {
    return { failure: { error } };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State | null {
    return resetKey === state.resetKey ? null : { failure: null, resetKey };
  }

  /** A saved reply may be the cause, and would break the screen again at once. */
  override componentDidCatch(): void {
    if (useConnection.getState().online) forgetReplies();
  }

  override render() {
    const { failure } = this.state;
    if (!failure) return this.props.children;
    return <ErrorPage error={failure.error} />;
  }
}
