import { faFileExcel, faFilePdf } from '@fortawesome/free-solid-svg-icons';
import { Button, type ButtonProps } from '@/components/ui/button';
import { useExport } from '@/lib/client/queries/exports';

interface ExportButtonProps extends ButtonProps {
  format: 'pdf' | 'xlsx';
  download(): Promise<File>;
}

export function ExportButton({ format, download, ...button }: ExportButtonProps) {
  // As the input, so that a retry asks for the same file.
  const { mutate, isPending } = useExport((asked: typeof download) => asked());
  const icon = format === 'pdf' ? faFilePdf : faFileExcel;
  return (
    <Button variant="outline" size="sm" icon={icon} busy={isPending} onClick={() => mutate(download)} {...button} />
  );
}
