import { type ComponentProps, useEffect, useRef } from 'react';
import { Button, type ButtonProps } from './button';

interface FileButtonProps extends ButtonProps {
  input?: ComponentProps<'input'>;
  /** With no files where the picker was cancelled. */
  onPick(files: File[]): void;
}

export function FileButton({ input, onPick, ...button }: FileButtonProps) {
  const picker = useRef<HTMLInputElement>(null);
  // React has no handler for a file picker's `cancel`.
  useEffect(() => {
    if (picker.current) picker.current.oncancel = () => onPick([]);
  });
  return (
    <>
      <Button variant="outline" {...button} onClick={() => picker.current?.click()} />
      <input
        {...input}
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}
