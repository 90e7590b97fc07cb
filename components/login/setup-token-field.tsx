import { InputField } from '@/components/ui/field';

export const SetupTokenField = () => (
  <InputField
    label="Código de instalación"
    hint="El servidor lo muestra en su terminal al arrancar."
    name="setupToken"
    autoComplete="off"
    spellCheck={false}
  />
);
