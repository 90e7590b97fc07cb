import { Component, type ReactNode } from 'react';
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

function statusOf(error: unknown): { status?: number; statusMessage?: string } {
  const { status, statusMessage }: Record<string, unknown> = Object(error);
  return {
    status: typeof status === 'number' ? status : undefined,
    statusMessage: typeof statusMessage === 'string' ? statusMessage : undefined,
  };
}

/** The app's error phase. */
export class ErrorBoundary extends Component<Props, State> {
  override state: State = { failure: null };

  static getDerivedStateFromError(error: unknown): State {
    return { failure: { error } };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State | null {
    return resetKey === state.resetKey ? null : { failure: null, resetKey };
  }

  override render() {
    const { failure } = this.state;
    if (!failure) return this.props.children;
    return <ErrorPage {...statusOf(failure.error)} onClear={() => this.setState({ failure: null })} />;
  }
}
