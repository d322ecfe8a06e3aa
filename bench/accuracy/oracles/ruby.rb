# Ground truth for Ruby: the calls that TracePoint sees while a test suite runs. Needs Ruby 3.1 or later.
# Usage, in the repository: TRUTH=truth.jsonl ruby -r /path/to/ruby.rb -Ilib -Itest -e 'Dir["test/**/*_test.rb"].each { require "./#{_1}" }'
#
# A site is a name on a line from which a method of that name was entered. Its targets are the method that ran and
# those that it overrides, as a link goes to the declaration that the receiver's known class has.
require 'json'
require 'ripper'
require 'set'

module Oracle
  ROOT = "#{Dir.pwd}/".freeze
  OUTPUT = File.expand_path(ENV.fetch('TRUTH'))
  CLASS_OF = Kernel.instance_method(:class)

  # Where each class is opened, and where each method is defined, be it by a macro.
  PLACES = Hash.new { |places, owner| places[owner] = Hash.new { |own, name| own[name] = [] } }.compare_by_identity
  # By path, line and name: the classes that were made, or else the owners of the method, each with a receiver's class.
  SEEN = Hash.new { |seen, path| seen[path] = {} }
  RELATIVE = Hash.new do |known, path|
    full = File.expand_path(path, ROOT)
    known[path] = (full.delete_prefix(ROOT) if full.start_with?(ROOT) && File.file?(full))
  end

  module Definitions
    private def method_added(name) = Oracle.defined(self, name)
  end

  module SingletonDefinitions
    private def singleton_method_added(name) = Oracle.defined(class << self; self; end, name)
  end

  class << self
    # The body of a library's class or file ends the search, or its `require` would seem to define everything.
    def defined(owner, name)
      frame = caller_locations(2, 12).find { RELATIVE[_1.path] || _1.label.start_with?('<') }
      PLACES[owner][name] << [frame.path, frame.lineno] if frame
    end

    def note(event, path, line)
      return unless path && RELATIVE[path]

      receiver = event.self
      on = (SEEN[path][line] ||= {})[event.callee_id] ||= {}.compare_by_identity
      if event.callee_id == :new
        on[receiver] = receiver if Class === receiver
      else
        on[event.defined_class] ||= Module === receiver ? receiver.singleton_class : CLASS_OF.bind_call(receiver)
      end
    end

    def write
      File.open(OUTPUT, 'w') do |output|
        SEEN.each do |path, lines|
          names = names_by_line(RELATIVE[path])
          lines.each do |line, calls|
            calls.each do |name, receivers|
              sites(name, receivers, names[line]).each do |written, places|
                targets = places.filter_map { |file, at| { file: RELATIVE[file], line: at } if file && RELATIVE[file] }.uniq
                member = names[line].include?(".#{name}")
                output.puts({ file: RELATIVE[path], line:, from: line, name: written, targets:, counted: targets.any?, member: }.to_json)
              end
            end
          end
        end
      end
    end

    private

    # `Cart.new` is a call of `Cart`. A call whose name is not on its line is an operator's, a writer's or a computed one.
    def sites(name, receivers, names)
      if name == :new
        return [] unless names.include?('new')

        return receivers.keys.map do |made|
          simple = name_of(made).to_s.split('::').last
          places = made.ancestors.flat_map { openings(_1) }
          names.include?("#{simple}.new") ? [simple, openings(made)] : ['new', places]
        end
      end
      written = names.include?(name.to_s) ? name.to_s : ('super' if names.include?("super #{name}"))
      return [] unless written

      [[written, receivers.flat_map { |owner, type| definitions(name, owner, type) }]]
    end

    def name_of(type) = Module.instance_method(:name).bind_call(type)

    def openings(type)
      name = name_of(type)
      first = Object.const_source_location(name) if name&.match?(/\A[A-Z]/)
      [*PLACES[type][nil], first]
    rescue NameError
      PLACES[type][nil]
    end

    def definitions(name, owner, type)
      ancestors = type.ancestors
      [owner, *ancestors.drop(ancestors.index(owner) || 0)].compact.flat_map do |ancestor|
        is_own = ancestor.method_defined?(name, false) || ancestor.private_method_defined?(name, false)
        PLACES[ancestor][name] + [(ancestor.instance_method(name).source_location if is_own)].compact
      end
    end

    # The names that each line may call, with `.name` for one on a receiver, `Cart.new`, and `super` with its method.
    def names_by_line(file)
      names = Hash.new { |all, line| all[line] = Set.new }
      tokens = Ripper.lex(File.read(ROOT + file, encoding: 'UTF-8')).reject { |_, type| %i[on_sp on_ignored_nl].include?(type) }
      method = nil
      [[], [], *tokens].each_cons(3) do |(_, _, second), (_, kind, before), ((line, _), type, text)|
        next unless %i[on_ident on_const on_kw].include?(type) && kind != :on_symbeg
        next method = text if before == 'def' || (second == 'self' && method == 'self')

        names[line] << (text == 'super' ? "super #{method}" : text)
        names[line] << ".#{text}" << "#{second}.#{text}" if ['.', '&.', '::'].include?(before)
      end
      names
    end
  end

  Module.prepend(Definitions)
  Object.include(SingletonDefinitions)

  TRACE = TracePoint.new(:class, :call, :c_call) do |event|
    case event.event
    when :class then PLACES[event.self][nil] << [event.path, event.lineno]
    when :c_call then note(event, event.path, event.lineno)
    else caller_locations(2, 1).each { note(event, _1.path, _1.lineno) }
    end
  end
  TRACE.enable

  # Registered first, so it runs after the tests.
  process = Process.pid
  at_exit do
    TRACE.disable
    write if Process.pid == process
  end
end
