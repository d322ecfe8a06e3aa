# Rails' own view of a routes file, without loading the application. Needs Action Pack.
# Usage, in the application: ruby rails.rb [METHOD URL]...
#
# It prints each route as `METHOD path controller#action`, or with arguments, the action that serves each request.
require 'action_controller'

# Stands for whatever the routes file takes from the application or from another gem.
class Stub < BasicObject
  def method_missing(*) = self
  def respond_to?(name, *) = %i[call matches?].include?(name)
  def is_a?(_type) = false
  def to_s = 'unknown'
  def to_ary = nil
end

def Object.const_missing(name)
  return Class.new(ActionController::Base) if name.end_with?('Controller')

  Module.new do
    def self.const_missing(name) = Object.const_missing(name)
    def self.call(_env) = [200, {}, []]
    def self.method_missing(*) = Stub.new
  end
end

ROUTES = ActionDispatch::Routing::RouteSet.new
ROUTES.draw_paths << 'config/routes'

module Rails
  def self.application = self
  def self.routes = ROUTES
  def self.env = ActiveSupport::StringInquirer.new('development')
  def self.method_missing(*) = Stub.new
end

# The routes that another gem's macro adds, such as `devise_for`, are left out.
ActionDispatch::Routing::Mapper.define_method(:method_missing) { |*, &block| block&.call }

load 'config/routes.rb'

def action_of(values) = values[:controller] && "#{values[:controller]}##{values[:action]}"

if ARGV.empty?
  ROUTES.routes.each do |route|
    path = route.path.spec.to_s.delete_suffix('(.:format)')
    (route.verb.presence || 'ALL').split('|').each { puts [_1, path, action_of(route.defaults)].compact.join(' ') }
  end
else
  ARGV.each_slice(2) do |method, url|
    request = ActionDispatch::Request.new(Rack::MockRequest.env_for(url, method:))
    request.path_info = ActionDispatch::Journey::Router::Utils.normalize_path(request.path_info)
    served = ROUTES.router.enum_for(:recognize, request).first
    puts "#{method} #{url} #{served ? action_of(served[1]) || 'rack' : 'none'}"
  end
end
